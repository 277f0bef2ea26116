// Questions about a trace that need no new run.
import { keyOf, type KubeObject } from '../apiserver/index.ts';
import type { MoveKind, ServerStep, Trace, TracedRequest } from './trace.ts';

/** Each traced object that exists after that many moves, by its key. */
export function objectsAt(trace: Trace, moves: number): Map<string, KubeObject> {
  const objects = new Map(trace.objects.flatMap(({ key, initial }) => (initial ? [[key, initial]] : [])));
  for (const { changes } of trace.moves.slice(0, moves)) {
    for (const { type, ref, object } of changes) {
      if (type === 'DELETED') objects.delete(keyOf(ref));
      else objects.set(keyOf(ref), object);
    }
  }
  return objects;
}

export type ServerAction =
  /** Set the clock if `now` is given, then advance the request once. The last step gives its response. */
  | {
      readonly kind: 'step';
      readonly request: number;
      readonly step: ServerStep;
      readonly last: boolean;
      readonly now?: number;
    }
  | { readonly kind: 'compact' };

const isServerStep = (kind: MoveKind): kind is ServerStep =>
  ['wait', 'read', 'call', 'miss', 'store', 'answer'].includes(kind);

/** All that the server did in a run, so that another host of it can do the same. */
export function serverScript({ moves, requests }: Trace): ServerAction[] {
  return moves.flatMap(({ kind, request, fault }, index): ServerAction[] => {
    if (fault === 'compaction') return [{ kind: 'compact' }];
    if (request === undefined || !isServerStep(kind)) return [];
    const last = !!requests[request]?.response && requests[request].moves.at(-1) === index;
    return [{ kind: 'step', request, step: kind, last, now: moves[index - 1]?.now }];
  });
}

/** Who sent a request: where controllers share a lane, which of them. */
export const senderOf = ({ controller, client }: TracedRequest) => controller ?? client;
