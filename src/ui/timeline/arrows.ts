// What joins a mark to the objects that it concerns: reads come up from one, writes go down to it, refusals bounce off.
import { keyOf } from '../../apiserver/index.ts';
import { isRefused, type Trace } from '../../trace/trace.ts';
import { isWrite } from './labels.ts';
import type { Mark } from './marks.ts';
import { cacheKey, objectKey } from './rows.ts';

export interface Arrow {
  readonly kind: 'read' | 'write' | 'refused' | 'unchanged';
  /** The key of the row that it ends on. */
  readonly row: string;
}

const MOST_ARROWS = 12;

export function arrowsOf(trace: Trace, { move: index, request, role }: Mark): Arrow[] {
  const move = trace.moves[index];
  if (!move) return [];
  if (move.changes.length > 0) {
    const rows = new Set(move.changes.slice(0, MOST_ARROWS).map(({ ref }) => objectKey(keyOf(ref))));
    return [...rows].map((row) => ({ kind: 'write', row }));
  }
  if (!request) return [];
  if (request.cached) return [{ kind: 'read', row: cacheKey(move.lane, request.ref?.resource ?? '') }];
  if (request.object === undefined) return [];
  const row = objectKey(request.object);
  if (role === 'step' || !request.response) return move.kind === 'wait' ? [] : [{ kind: 'read', row }];
  if (isRefused(request)) return [{ kind: 'refused', row }];
  return [{ kind: isWrite(request) ? 'unchanged' : 'read', row }];
}
