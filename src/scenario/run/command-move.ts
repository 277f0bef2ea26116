// A `kubectl` step. The command says what it needs next: each request is a move like any other, a wait is a watch or a
// deadline, and the editor and the clock answer at once. It starts with its first move, as if it were typed then.
import { type ApiResponse, definitionRef, handle, listStored, warningsOf } from '../../apiserver/index.ts';
import { isSuccess, jsonOf, objectsIn } from '../../client/http.ts';
import { statusOf } from '../../client/kubectl/base/failure.ts';
import type { Answer, Input, Need } from '../../client/kubectl/base/needs.ts';
import { type Command, type Exit, given, progressOf, textOf } from '../../client/kubectl/command.ts';
import { readCommandLine } from '../../client/kubectl/subcommands.ts';
import { impersonationFlags } from '../../client/impersonation.ts';
import { toHttp } from '../../client/request.ts';
import { subjectOf, targetOfPath } from '../../client/target.ts';
import type { Verb } from '../../client/verbs.ts';
import { own } from '../../json/json.ts';
import { StepError } from '../../text/error.ts';
import { costOfText } from '../../text/limits.ts';
import { shorten } from '../../text/wording.ts';
import { COMMAND_WATCH } from '../../trace/commands.ts';
import type { MoveEffect, Sent } from '../../trace/move-effect.ts';
import { NO_RESPONSE } from '../../trace/trace.ts';
import type { Scope } from '../expression/evaluate.ts';
import { interpolateText } from '../expression/template.ts';
import { OPENED } from '../format/read-kubectl.ts';
import type { Client, CommandStep } from '../format/scenario.ts';
import { basesOf, bodyOf } from './build-request.ts';
import { retry, stepRequest, type Strike } from './request-move.ts';
import { clientScope, STATUS } from './scope.ts';
import { closeWatch, openWatch } from './streams.ts';
import type { Turn } from './turn.ts';
import { bind, type ClientState, withMember } from './world.ts';

const READS_ONLY = /^(get|describe|logs|wait|auth can-i|rollout status|rollout history)$/;

const titleOf = ({ line }: CommandStep) => `kubectl ${shorten(line)}`;

/** A client's `user` is as if each of its commands had `--as`. */
function asUser(words: readonly string[], user: Client['user']): readonly string[] {
  if (!user) return words;
  const { flags } = readCommandLine(words);
  if (flags.has('as') || flags.has('as-group')) throw new StepError('a client with a `user` cannot use `--as` too');
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  return words.toSpliced(end, 0, ...impersonationFlags(user));
}

/** Throws a `StepError`. */
export function startCommand(turn: Turn, id: number, step: CommandStep): Command {
  const { machine, world } = turn;
  const scope = clientScope(machine, world, id);
  const { group, resource } = definitionRef();
  const words = step.words.map((word) => interpolateText(word, scope));
  return {
    words: asUser(words, turn.client(id).script?.user),
    stdin: readCommandLine(words).flags.has('filename') ? bodyOf(step, scope) : undefined,
    namespace: 'default',
    definitions: listStored(world.cluster, group, resource).map(({ object }) => object),
    inputs: [],
  };
}

function answerOf(response: ApiResponse | undefined): Answer {
  if (!response) return { status: NO_RESPONSE, body: null };
  const warnings = warningsOf(response);
  return { status: response.status, body: jsonOf(response) ?? response.body, ...(warnings.length > 0 && { warnings }) };
}

function keep(turn: Turn, id: number, step: CommandStep, command: Command): void {
  const isNew = !turn.state(id).command;
  turn.machine.meter.spent += 100 * command.inputs.length;
  turn.commands.push({ client: turn.client(id).name, step: step.path, command, isNew });
  turn.update(id, { command });
}

/** Meets the command's present need. Its watch and its deadline last for as long as it goes on needing events. */
function supply(turn: Turn, id: number, step: CommandStep, command: Command, input: Input): void {
  const next = given(command, input);
  keep(turn, id, step, next);
  if (progressOf(next).next.kind === 'event') return;
  closeWatch(turn, id, COMMAND_WATCH);
  turn.update(id, { deadline: undefined });
}

function takeEvent(turn: Turn, id: number): Input | undefined {
  const { variables, watches } = turn.state(id);
  const arrived = own(variables, COMMAND_WATCH)?.value;
  const [event, ...later] = Array.isArray(arrived) ? arrived : [];
  if (event === undefined) return watches.some(({ name }) => name === COMMAND_WATCH) ? undefined : 'closed';
  turn.update(id, { variables: { ...variables, [COMMAND_WATCH]: bind(later) } });
  return event;
}

/** What meets a need without a move, if anything does yet. */
function inputAtHand(turn: Turn, id: number, step: CommandStep, need: Need): Input | undefined {
  const { machine, world } = turn;
  switch (need.kind) {
    case 'clock':
      return world.cluster.now;
    case 'event':
      return takeEvent(turn, id);
    case 'poll': {
      const { response } = handle(world.cluster, toHttp(need.request));
      machine.meter.spent += 200 + costOfText(response.body);
      return need.willDo(answerOf(response)) ? 'ready' : undefined;
    }
    case 'edit': {
      const outer = clientScope(machine, world, id);
      const scope: Scope = { ...outer, variable: (name) => (name === OPENED ? need.object : outer.variable(name)) };
      return bodyOf({ from: OPENED, set: step.set }, scope);
    }
    default:
      return undefined;
  }
}

/** Takes the command as far as it goes without a move, and gives what it then needs. */
function nextNeed(turn: Turn, id: number, step: CommandStep): { command: Command; next: Need | Exit } {
  for (;;) {
    const { command } = turn.state(id);
    if (!command) throw new Error('The command has not started.');
    const { next } = progressOf(command);
    const input = next.kind === 'exit' ? undefined : inputAtHand(turn, id, step, next);
    if (input === undefined) return { command, next };
    supply(turn, id, step, command, input);
  }
}

function finish(turn: Turn, id: number, step: CommandStep, command: Command, { code, refusal, result }: Exit): void {
  const { at, variables, refusals } = turn.state(id);
  const { script } = turn.client(id);
  const { printed } = progressOf(command);
  const answers = command.inputs.filter(
    (input): input is Answer => typeof input === 'object' && !!input && 'body' in input,
  );
  const status = (refusal ?? answers.at(-1))?.status ?? NO_RESPONSE;
  // Whatever it printed, even one field, counts as a read of the objects that it was taken from.
  const reads = (step.command === 'get' ? answers : answers.slice(-1)).flatMap(({ body }) => objectsIn(body));
  const results = {
    [STATUS]: bind(status),
    exitCode: bind(code),
    stdout: bind(textOf(printed, 'stdout'), reads),
    stderr: bind(textOf(printed, 'stderr')),
    ...(step.as && { [step.as]: refusal ? bind({ ...statusOf(refusal), kind: 'Status' }) : bind(result, reads) }),
  };
  turn.update(id, { command: undefined, variables: { ...variables, ...results } });

  const [who, writes] = [`${script?.family}'s ${titleOf(step)}`, !READS_ONLY.test(step.command)];
  const { coverage } = turn.machine;
  if (code !== 0 && answers.length === 0)
    coverage.note('step-error', `${who} sends nothing: ${textOf(printed).trim()}`, step.path);
  if (writes && (code === 0 || refusal)) coverage.noteWrite(step, who, code === 0 ? 200 : status);
  if (refusal && retry(turn, id, status, statusOf(refusal).reason ?? '')) return;
  const failure = `${titleOf(step)} ${refusal && status !== NO_RESPONSE ? `gets ${status}` : 'fails'}`;
  turn.update(id, {
    at: at + 1,
    refusals: code !== 0 && !script?.reconcile ? withMember(refusals, failure) : refusals,
  });
}

/** Between moves. False means that the client rests at the step. */
export function continueCommand(turn: Turn, id: number, step: CommandStep): boolean {
  const { command, next } = nextNeed(turn, id, step);
  if (next.kind === 'exit') finish(turn, id, step, command, next);
  const duration = next.kind === 'pause' ? next.duration : 'timeout' in next ? next.timeout : undefined;
  if (duration !== undefined && turn.state(id).deadline === undefined)
    turn.update(id, { deadline: turn.world.cluster.now + duration });
  return next.kind === 'exit';
}

function sentFor(
  turn: Turn,
  id: number,
  step: CommandStep,
  { request, read, isProbe }: Need & { kind: 'answer' },
): Sent {
  const http = toHttp(request);
  turn.machine.meter.spent += costOfText(http.body);
  const target = targetOfPath(turn.world.cluster, request.path);
  const bases = read ? [{ read, fields: [] }] : basesOf(turn, id, step, request.verb, target);
  return { verb: request.verb, ...subjectOf(target), request: http, note: step.note, isProbe, bases };
}

/** One step of the command's next request. */
export function stepCommand(turn: Turn, id: number, step: CommandStep, strike?: Strike): MoveEffect {
  turn.machine.coverage.noteBuilt(step);
  if (!turn.state(id).command) keep(turn, id, step, startCommand(turn, id, step));
  const { command, next } = nextNeed(turn, id, step);
  if (next.kind !== 'answer') return { kind: 'signal', text: `runs ${titleOf(step)}, which sends nothing` };
  const effect = stepRequest(turn, id, turn.state(id).flight?.sent ?? sentFor(turn, id, step, next), undefined, strike);
  const { response, fault } = effect;
  if (!response) return effect;
  if (response.watch && isSuccess(response.status)) {
    openWatch(turn, id, COMMAND_WATCH, response.watch);
    turn.update(id, { variables: { ...turn.state(id).variables, [COMMAND_WATCH]: bind([]) } });
  }
  supply(turn, id, step, command, answerOf(fault === 'lost-response' ? undefined : response));
  return effect;
}

export function endCommandPause(turn: Turn, id: number, step: CommandStep): MoveEffect {
  const { command, next } = nextNeed(turn, id, step);
  supply(turn, id, step, command, 'timeout');
  return { kind: 'timer', text: next.kind === 'pause' ? 'tries again' : 'gives up waiting' };
}

/** Its command waits for something that only others can bring about. */
export function isCommandWaiting({ command }: ClientState): boolean {
  const kind = command && progressOf(command).next.kind;
  return kind === 'event' || kind === 'poll';
}

/** Nothing if the command's next move is no request. The turn is a throwaway. */
export function nextVerbOf(turn: Turn, id: number, step: CommandStep): Verb | undefined {
  try {
    if (!turn.state(id).command) keep(turn, id, step, startCommand(turn, id, step));
    const { next } = nextNeed(turn, id, step);
    return next.kind === 'answer' ? next.request.verb : undefined;
  } catch (error) {
    // The step itself will report it.
    if (error instanceof StepError) return undefined;
    throw error;
  }
}
