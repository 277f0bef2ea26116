import { useMemo, useState } from 'react';
import { laneNamer, senderOf } from '../../trace/lanes.ts';
import type { Recording } from '../../trace/recording.ts';
import type { Exchange } from '../../trace/trace.ts';

interface Edits {
  /** By sender, so that the name holds for requests that are still to come. */
  readonly renamed: ReadonlyMap<string, string>;
  readonly moved: ReadonlyMap<Exchange, string>;
}

export interface Lanes {
  /** With each request in its lane. */
  readonly recording: Recording;
  readonly isEdited: boolean;
  /** The name of another lane joins the two. */
  readonly rename: (lane: string, name: string) => void;
  /** Takes the new lane of each request, by its index. */
  readonly move: (lanes: ReadonlyMap<number, string>) => void;
  readonly reset: () => void;
}

const NONE: Edits = { renamed: new Map(), moved: new Map() };

/** A recording's lanes, as the person has rearranged them. `all` is the whole of which the recording may be a part. */
export function useLanes(given: Recording, all: readonly Exchange[] = given.exchanges): Lanes {
  const [edits, setEdits] = useState(NONE);
  const { renamed, moved } = edits;
  const laneOf = useMemo(() => {
    const automatic = laneNamer(all);
    return (exchange: Exchange) => moved.get(exchange) ?? renamed.get(senderOf(exchange)) ?? automatic(exchange);
  }, [all, moved, renamed]);
  const recording = useMemo(
    () => ({ ...given, exchanges: given.exchanges.map((exchange) => ({ ...exchange, client: laneOf(exchange) })) }),
    [given, laneOf],
  );

  function rename(lane: string, name: string): void {
    const next = { renamed: new Map(renamed), moved: new Map(moved) };
    for (const exchange of all.filter((each) => laneOf(each) === lane)) {
      if (moved.has(exchange)) next.moved.set(exchange, name);
      else next.renamed.set(senderOf(exchange), name);
    }
    setEdits(next);
  }

  function move(lanes: ReadonlyMap<number, string>): void {
    const pairs = [...lanes].map(([index, lane]) => [given.exchanges[index]!, lane] as const);
    setEdits({ renamed, moved: new Map([...moved, ...pairs]) });
  }

  return { recording, isEdited: edits !== NONE, rename, move, reset: () => setEdits(NONE) };
}
