// From what is typed in the terminal to steps of the scenario, and to the order that runs them after all that was there.
import { type KubeObject, parseYamlDocuments, YamlSyntaxError } from '../../apiserver/index.ts';
import { formatFieldPath } from '../../json/field-path.ts';
import { isObject, type JsonObject } from '../../json/json.ts';
import { literal } from '../../scenario/import/imported.ts';
import { kubectlStep } from '../../scenario/import/kubectl-step.ts';
import { commandsIn } from '../../scenario/import/shell.ts';
import { parseScenario, runScenario, type Scenario } from '../../scenario/index.ts';
import { editsBetween } from '../../scenario/recording/edits.ts';
import { compactOrder } from '../../scenario/run/entries.ts';
import { orMistake, ScenarioError, type SourcePath } from '../../text/error.ts';
import { commandAt, type TracedCommand } from '../../trace/commands.ts';
import type { Trace } from '../../trace/trace.ts';
import { stepsPath } from '../composer/steps.ts';
import { type Draft, edit } from '../editor/document.ts';

export interface ShownRun {
  readonly scenario: Scenario;
  readonly trace: Trace;
}

/** A scenario with one command added or changed, as it then runs. */
export interface Tried extends ShownRun {
  /** Absent if the client never got to it. */
  readonly command: TracedCommand | undefined;
}

/** A quote, a here-document or a line that is still open wants another line. */
export function wantsMore(text: string): boolean {
  const read = orMistake(() => commandsIn(text));
  return read instanceof ScenarioError
    ? /never closed|no closing line/.test(read.reason)
    : /[\\|]$/.test(text.trimEnd());
}

/** The word `kubectl` may be `k`, or left out. Throws a `ScenarioError` for the first command that cannot be a step. */
export function stepsTyped(text: string): { steps: JsonObject[]; notes: string[] } {
  const commands = commandsIn(text).filter(({ words: [program] }) => program !== undefined);
  const imported = commands.flatMap((command, index) => {
    const [program = '', ...rest] = command.words;
    const onlyFeedsNext = ['cat', 'echo'].includes(program) && commands[index + 1]?.input !== undefined;
    if (onlyFeedsNext) return [];
    const isKubectl = program === 'kubectl' || program === 'k';
    if (!isKubectl && command.pipedFrom)
      throw new ScenarioError(`This terminal has only kubectl, and no \`${program}\`.`);
    return kubectlStep({ ...command, words: isKubectl ? rest : command.words }, true);
  });
  return { steps: imported.flatMap(({ steps }) => steps), notes: imported.flatMap(({ notes }) => notes) };
}

function tryChange({ scenario, trace }: ShownRun, change: (draft: Draft) => SourcePath): Tried {
  let step: SourcePath = [];
  const changed = parseScenario(edit(scenario.source, (draft) => void (step = change(draft))));
  const run = runScenario(changed, { order: trace.order });
  return {
    scenario: changed,
    trace: run.trace,
    command: run.trace.commands?.findLast((each) => each.step.join() === step.join()),
  };
}

export const tryStep = (run: ShownRun, client: string, step: JsonObject) =>
  tryChange(run, (draft) => {
    const list = stepsPath(client, draft.get(['clients', client]));
    const steps = draft.get(list);
    draft.splice(list, Infinity, 0, step);
    return [...list, Array.isArray(steps) ? steps.length : 0];
  });

/** Gives an `edit` step what was changed in its editor. Throws a `ScenarioError` for text that is no object. */
export function trySaving(run: ShownRun, step: SourcePath, opened: KubeObject, text: string): Tried {
  let saved;
  try {
    [saved] = parseYamlDocuments(text);
  } catch (error) {
    throw error instanceof YamlSyntaxError
      ? new ScenarioError(`This is not valid YAML: ${error.message.replace('yaml: ', '')}.`)
      : error;
  }
  if (!isObject(saved)) throw new ScenarioError('There is no object in the editor.');
  const edits = editsBetween(opened, saved);
  if (edits.some(({ path }) => path.length === 0))
    throw new ScenarioError('A key at the top of the object is not a field name.');
  const set = literal(Object.fromEntries(edits.map(({ path, value }) => [formatFieldPath(path), value ?? null])));
  return tryChange(run, (draft) => {
    if (edits.length > 0) draft.set([...step, 'set'], set);
    return step;
  });
}

/** The scenario's text and order without a command's step. */
export function withoutCommand({ scenario, trace }: ShownRun, { step }: TracedCommand) {
  const isKept = (lane: string, move: number) => commandAt(trace.commands, lane, move)?.step.join() !== step.join();
  const text = edit(scenario.source, (draft) => void draft.splice(step.slice(0, -1), Number(step.at(-1)), 1));
  const order = compactOrder(trace.moves.filter(({ lane }, move) => isKept(lane, move)).map(({ entry }) => entry));
  return { text, order: runScenario(parseScenario(text), { order }).trace.order };
}
