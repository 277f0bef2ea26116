import { useState } from 'react';
import { kubectlRunOf } from '../../trace/kubectl-runs.ts';
import { splitLane } from '../../trace/split-lane.ts';
import type { Trace, TracedRequest } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { TextInput } from '../controls/inputs.tsx';
import { Menu } from '../controls/menu.tsx';
import type { Lanes } from './use-lanes.ts';

interface Props {
  lanes: Lanes;
  trace: Trace;
  /** The index of the request that is selected on the timeline. */
  selected: number | undefined;
}

const LONGEST_NAME = 90;
const SPLITS = [
  { mode: 'concurrent', label: 'Concurrent requests', hint: 'As many clients as were under way at once' },
  { mode: 'all', label: 'Every request', hint: 'A client for each. A read stays with its write' },
] as const;

const refuse = (name: string) =>
  name === '' || name.length > LONGEST_NAME ? `A name has 1 to ${LONGEST_NAME} characters.` : undefined;

/** Changes the selected request's lane. Each lane becomes one client of a saved scenario. */
export function LaneEditor({ lanes, trace, selected = -1 }: Props) {
  const [unsplit, setUnsplit] = useState<TracedRequest>();
  const request = trace.requests[selected];
  if (!request) return null;
  const lane = request.client;
  const names = trace.lanes.map(({ name }) => name);
  const own = trace.requests.filter(({ client }) => client === lane);
  const run = kubectlRunOf(request.request);
  const together = run ? own.filter((other) => kubectlRunOf(other.request) === run) : [request];

  /** The lane's own name for 1, and then names that no lane has. */
  function nthName(number: number): string {
    const candidates = Array.from({ length: number + names.length }, (_, at) => `${lane}-${at + 2}`);
    return candidates.filter((name) => !names.includes(name))[number - 2] ?? lane;
  }

  function split(mode: (typeof SPLITS)[number]['mode']): void {
    const numbers = splitLane(own, lanes.recording.exchanges, mode);
    const moved = [...numbers].filter(([, number]) => number > 1);
    if (moved.length === 0) setUnsplit(request);
    else lanes.move(new Map(moved.map(([index, number]) => [index, nthName(number)])));
  }

  const moveTo = (name: string) => lanes.move(new Map(together.map(({ index }) => [index, name])));
  const destinations = [
    ...names.filter((name) => name !== lane).map((name) => ({ label: name, onSelect: () => moveTo(name) })),
    { label: 'A new lane', onSelect: () => moveTo(nthName(2)) },
  ];
  return (
    <section className="card stack" aria-label="Lanes">
      <h2 className="eyebrow">Lanes</h2>
      <p className="muted">Each lane is saved as one client. Requests race only if they are in different lanes.</p>
      <TextInput
        key={lane}
        label="Name of the selected lane"
        value={lane}
        refuse={refuse}
        onCommit={(name) => lanes.rename(lane, name)}
      />
      <div className="row">
        <Menu small items={destinations}>
          Move this {together.length > 1 ? 'kubectl run' : 'request'}
        </Menu>
        <Menu small items={SPLITS.map((item) => ({ ...item, onSelect: () => split(item.mode) }))}>
          Split this lane
        </Menu>
        {lanes.isEdited && (
          <Button small onClick={lanes.reset}>
            Reset lanes
          </Button>
        )}
      </div>
      {unsplit === request && (
        <output className="muted">These requests came one after another, so the lane stays whole.</output>
      )}
    </section>
  );
}
