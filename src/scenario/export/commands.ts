// Which of a run's kubectl commands a script can run as they were typed. A script runs one command at a time, so one
// that depends on what others did between its requests has to be sent request by request.
import { isWrite } from '../../client/http.ts';
import { equal } from '../../json/json.ts';
import { commandAt, requestsOf, type TracedCommand } from '../../trace/commands.ts';
import type { Trace, TracedRequest } from '../../trace/trace.ts';
import type { Scenario } from '../format/scenario.ts';
import { callsBehind, type PortableRequest } from '../recording/portable-request.ts';
import { runScenario } from '../run/run.ts';

export interface ScriptedCommand {
  readonly command: TracedCommand;
  readonly calls: readonly PortableRequest[];
  /** The call in whose place it is run. Absent if its calls are sent one by one. */
  readonly runsAt?: PortableRequest;
  /** The call whose body is its input, where that holds a version or a uid from an earlier answer. */
  readonly input?: PortableRequest;
  /** A later request is built from its answer. */
  readonly isNeeded: boolean;
}

const endOf = ({ moves }: TracedRequest) => moves.at(-1) ?? 0;

const writesOf = ({ requests }: Trace) =>
  requests
    .filter(({ verb }) => isWrite(verb))
    .sort((a, b) => endOf(a) - endOf(b))
    .map(({ client, request, response }) => [client, request, response?.status]);

/** Whether every write stays the same when the command does its first reads just before its own first write. */
function mayReadLate(scenario: Scenario, trace: Trace, command: TracedCommand, write: TracedRequest): boolean {
  const start = write.moves[0] ?? 0;
  const moves = trace.moves.map(({ lane, entry }, index) => ({
    entry,
    isEarlyRead: lane === command.client && index >= command.first && index < start,
  }));
  const before = moves.slice(0, start).sort((a, b) => Number(a.isEarlyRead) - Number(b.isEarlyRead));
  const order = [...before, ...moves.slice(start)].map(({ entry }) => entry);
  return equal(writesOf(runScenario(scenario, { order }).trace), writesOf(trace));
}

/** The request at which the whole command can be run, if there is one: its first write, or else its last read. */
function momentOf(scenario: Scenario, trace: Trace, command: TracedCommand): TracedRequest | undefined {
  const own = requestsOf(trace, command);
  const namesVersion = command.words.some((word) => word.startsWith('--resource-version'));
  if (command.exitCode === undefined || namesVersion || own.some(({ fault }) => fault)) return undefined;
  const write = own.find(({ verb }) => isWrite(verb));
  // A real cluster's controllers run by themselves.
  const rivals = trace.requests.filter(
    (other) => other.client !== command.client && !other.controller && other.changes.length > 0,
  );
  const isInterrupted = (from: number, to: number) => rivals.some((other) => endOf(other) > from && endOf(other) < to);
  if (!write) return own.findLast(({ verb }) => verb !== 'watch');
  if (isInterrupted(endOf(write), command.last)) return undefined;
  return !isInterrupted(command.first, endOf(write)) || mayReadLate(scenario, trace, command, write)
    ? write
    : undefined;
}

/** By each of their calls. `originOf` gives the request of the run that a call repeats. */
export function scriptedCommands(
  scenario: Scenario,
  trace: Trace,
  calls: readonly PortableRequest[],
  originOf: (call: PortableRequest) => TracedRequest | undefined,
): Map<PortableRequest, ScriptedCommand> {
  function commandOf(call: PortableRequest): TracedCommand | undefined {
    const origin = originOf(call);
    return origin && commandAt(trace.commands, origin.client, endOf(origin));
  }
  const isFromOutside = (call: PortableRequest) =>
    callsBehind(call).some((source) => commandOf(source) !== commandOf(call));
  const neededElsewhere = new Set(calls.filter(isFromOutside).flatMap(callsBehind));
  const scripted = new Map<PortableRequest, ScriptedCommand>();
  for (const command of trace.commands ?? []) {
    const own = calls.filter((call) => commandOf(call) === command);
    const [input, secondInput] = own.filter(isFromOutside);
    // Only a whole object can stand for the input, and only a lone answer for the output.
    const canRead = !input || (!secondInput && input.verb !== 'patch' && command.stdin !== undefined);
    const isNeeded = own.some((call) => neededElsewhere.has(call));
    const canPrint = own.length === 1 || !isNeeded;
    const moment = canRead && canPrint ? momentOf(scenario, trace, command) : undefined;
    const runsAt = moment && own.find((call) => originOf(call) === moment);
    for (const call of own) scripted.set(call, { command, calls: own, runsAt, input, isNeeded });
  }
  return scripted;
}
