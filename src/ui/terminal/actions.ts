// What typing in the terminal, and its buttons, do to the scenario.
import { jsonOf, objectsIn, saidIn } from '../../client/http.ts';
import { withMetadata } from '../../client/kubectl/base/manifests.ts';
import { textOf } from '../../client/kubectl/command.ts';
import { toYaml } from '../../client/kubectl/print/yaml.ts';
import { readCommandLine, SUBCOMMANDS } from '../../client/kubectl/subcommands.ts';
import type { JsonObject } from '../../json/json.ts';
import { textIn } from '../../json/loose.ts';
import { templateWords } from '../../scenario/format/read-kubectl.ts';
import { literal } from '../../scenario/import/imported.ts';
import { bodyOfManifests } from '../../scenario/import/kubectl-step.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { requestsOf, type TracedCommand } from '../../trace/commands.ts';
import { addClient } from '../composer/client-edits.ts';
import { OBJECT_TEMPLATES } from '../composer/object-templates.ts';
import { edit } from '../editor/document.ts';
import { keepConsoleRequests } from '../state/console-steps.ts';
import { type CurrentRun, setCursor, useRun } from '../state/run.ts';
import { editText, useWork } from '../state/work.ts';
import { startingFrom } from './new-start.ts';
import { aside, type Editing, setEditor, useTerminal } from './state.ts';
import { stepsTyped, type Tried, trySaving, tryStep, withoutCommand } from './typed-steps.ts';

const HELP = `Each command becomes a step of the client at the prompt. Tab completes, and ↑ goes back.
\`-f -\` reads a here-document, or opens an editor. The commands are:

${Object.keys(SUBCOMMANDS).join(', ')}
`;

function currentRun(): CurrentRun {
  keepConsoleRequests();
  const [{ error }, { run }] = [useWork.getState(), useRun.getState()];
  if (error || !run) throw new ScenarioError(`Mend the scenario first. ${error?.message ?? ''}`);
  return run;
}

/** Puts it on the timeline, with the command's last request selected. */
function keep({ scenario, trace, command }: Tried): void {
  editText(scenario.source, trace.order);
  useTerminal.setState({ asides: [] });
  const requests = command ? requestsOf(trace, command) : [];
  const shown = requests.findLast(({ request }) => request.method !== 'GET') ?? requests.at(-1);
  setCursor({ playhead: trace.moves.length, selected: shown?.moves.at(-1) });
}

function whyNotStarted(client: string, { trace }: Tried): string {
  const busy = trace.commands?.findLast((command) => command.client === client && command.exitCode === undefined);
  return busy
    ? `${client} is still waiting in \`kubectl ${busy.line}\`. Type as another client, or remove that command.`
    : `${client} never gets past its earlier steps. Type as another client.`;
}

/** False means that what was typed after it must wait, or be given up. */
function runStep(client: string, step: JsonObject): boolean {
  const line = textIn(step.kubectl);
  const { name, flags } = readCommandLine(templateWords(line));
  if (flags.has('filename') && step.body === undefined) {
    const example = OBJECT_TEMPLATES.find(({ label }) => label === 'Deployment')?.objects[0] ?? {};
    setEditor(client, { line, waiting: step, text: useTerminal.getState().manifest ?? toYaml(example) });
    return false;
  }
  const tried = tryStep(currentRun(), client, step);
  const { command, trace } = tried;
  if (!command) throw new ScenarioError(whyNotStarted(client, tried));
  const [first] = requestsOf(trace, command);
  // A dry run sends nothing, and is a step all the same: the next command may read what it printed.
  if (!first && command.exitCode !== 0) {
    aside(client, `kubectl ${command.line}`, textOf(command.printed));
    return false;
  }
  keep(tried);
  const [read] = name === 'edit' && command.exitCode === 0 ? objectsIn(jsonOf(first?.response)) : [];
  if (!read) return true;
  const opened = withMetadata({ ...read }, { managedFields: undefined });
  setEditor(client, { line, step: command.step, opened, text: toYaml(opened) });
  return false;
}

export function submit(client: string, typed: string): void {
  const text = typed.trim();
  if (!text) return;
  useTerminal.setState(({ history }) => ({ history: [...history.filter((earlier) => earlier !== text), text] }));
  if (text === 'clear') return useTerminal.setState({ asides: [] });
  if (/^((k|kubectl) +)?(help|--help|-h|kubectl)$/.test(text)) return aside(client, text, HELP, false);
  const mistake = orMistake(() => {
    const { steps, notes } = stepsTyped(text);
    const stoppedAt = steps.findIndex((step) => !runStep(client, step));
    const left =
      stoppedAt < 0 ? [] : steps.slice(stoppedAt + 1).map(({ kubectl }) => `Not run: kubectl ${textIn(kubectl)}`);
    if (notes.length + left.length > 0) aside(client, '', [...notes, ...left].join('\n'), false);
  });
  if (mistake instanceof ScenarioError) aside(client, text, mistake.reason);
}

/** Gives the reason why the editor stays open, as kubectl's does when the server finds the object invalid. */
function finishEditing(client: string, editing: Editing): string | undefined {
  if ('waiting' in editing) {
    useTerminal.setState({ manifest: editing.text });
    runStep(client, { ...editing.waiting, ...literal({ body: bodyOfManifests(editing.text) }) });
    return undefined;
  }
  const tried = trySaving(currentRun(), editing.step, editing.opened, editing.text);
  const last = tried.command && requestsOf(tried.trace, tried.command).at(-1);
  if (last?.response?.status === 422) return saidIn(last.response, 'message');
  if (tried.command?.exitCode === 1 && last?.verb !== 'patch') return textOf(tried.command.printed);
  keep(tried);
  return undefined;
}

export function saveEditor(client: string): void {
  const editing = useTerminal.getState().editors.get(client);
  if (!editing) return;
  const result = orMistake(() => finishEditing(client, editing));
  const problem = result instanceof ScenarioError ? result.reason : result;
  setEditor(client, problem === undefined ? undefined : { ...editing, problem });
}

/** An editor outlives its step when that is undone or removed, and is then not shown. */
export const isOpenOn = (editing: Editing | undefined, { step, line }: TracedCommand) =>
  !!editing && 'step' in editing && editing.step.join() === step.join() && editing.line === line;

export function removeCommand(command: TracedCommand): void {
  const { text, order } = withoutCommand(currentRun(), command);
  const editing = useTerminal.getState().editors.get(command.client);
  // The step of an open editor is its client's last, and moves up when an earlier one goes.
  if (editing && 'step' in editing) {
    const step = editing.step.with(-1, Number(editing.step.at(-1)) - 1);
    setEditor(command.client, isOpenOn(editing, command) ? undefined : { ...editing, step });
  }
  editText(text, order);
}

export function addTypist(): void {
  const { scenario, trace } = currentRun();
  editText(
    edit(scenario.source, (draft) => useTerminal.setState({ client: addClient(draft) })),
    trace.order,
  );
}

export function startFromHere(): void {
  const { scenario, cluster } = currentRun();
  editText(startingFrom(scenario, cluster), []);
  useTerminal.setState({ asides: [], editors: new Map() });
}
