import { Button } from '../controls/button.tsx';
import type { Searching } from '../results/use-search.ts';
import { fireTogether } from '../state/firing.ts';
import { useWork } from '../state/work.ts';
import { showTimeline } from './show-timeline.ts';

export function RunButtons({ search }: { search: Searching }) {
  const unfit = useWork(({ scenario, error }) => error !== undefined || !scenario?.clients.length);
  return (
    <div className="run-buttons">
      <Button
        variant="primary"
        icon="play"
        disabled={unfit}
        title="Start all the clients at once. Each time, the order may differ."
        onClick={() => {
          showTimeline();
          void fireTogether();
        }}
      >
        Fire together
      </Button>
      <Button disabled={unfit} onClick={search.start}>
        Try every order
      </Button>
    </div>
  );
}
