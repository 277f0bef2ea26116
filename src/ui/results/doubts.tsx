import type { SearchDoubt } from '../../scenario/index.ts';
import { doubtText } from '../../trace/explain/timeline-text.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Prose } from '../controls/prose.tsx';

/** Puts an order on the timeline, under another policy if it needs one. */
export type ShowOrder = (order: readonly string[], concurrency?: SearchDoubt['concurrency']) => void;

interface Props {
  doubts: readonly SearchDoubt[];
  hasFailed: boolean;
  onShow?: ShowOrder;
}

/** Why a run or a search proves less than its checks seem to say. */
export function Doubts({ doubts, hasFailed, onShow }: Props) {
  return doubts.map((doubt, index) => {
    const { order, concurrency } = doubt;
    return (
      <Callout key={index} tone="warn">
        <p>
          <strong>{hasFailed ? 'Not the whole story.' : 'Not proved.'}</strong> <Prose>{doubtText(doubt)}</Prose>{' '}
          {order && onShow && (
            <Button variant="link" onClick={() => onShow(order, concurrency)}>
              {concurrency ? 'Show that order under Optimistic' : 'Show'}
            </Button>
          )}
        </p>
      </Callout>
    );
  });
}
