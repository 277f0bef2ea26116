// The built-in controllers share one lane. A rollout is dozens of writes, and few of them matter to a race.
import { rememberingObjects } from '../../apiserver/index.ts';
import { ALL_CONTROLLERS } from '../../scenario/format/built-in-clients.ts';
import { explain } from '../../trace/explain/explain.ts';
import { isRefused, type Trace, type TracedRequest } from '../../trace/trace.ts';

export const sharedLaneOf = ({ lanes }: Trace) =>
  lanes.find(({ name, kind }) => kind === 'controller' && name === ALL_CONTROLLERS);

/** A controller that meets one of these reads again and goes on. */
const ROUTINE_REFUSALS = [404, 409];

/**
 * The indexes of the shared lane's requests that cause nothing of note. The others made a client's request fail or
 * were lost to it, broke a check, or were refused for a reason that will not pass.
 */
export const routineRequests = rememberingObjects((trace: Trace): ReadonlySet<number> => {
  const lane = sharedLaneOf(trace)?.name;
  if (lane === undefined) return new Set();
  const { requests, checks, moves } = trace;
  const culprits = requests
    .filter((request) => request.client !== lane && (isRefused(request) || request.lostUpdate))
    .map(({ index }) => explain(trace, index).culprit);
  const breakers = checks.map(({ when, move = 0 }) => (when === 'always' ? moves[move - 1]?.request : undefined));
  const notable = new Set([...culprits, ...breakers]);
  const isRoutine = (request: TracedRequest) =>
    !notable.has(request.index) && (!isRefused(request) || ROUTINE_REFUSALS.includes(request.response?.status ?? 0));
  return new Set(requests.filter((request) => request.client === lane && isRoutine(request)).map(({ index }) => index));
});
