import type { TracedRequest } from '../../scenario/index.ts';
import { addRetry } from '../composer/edits.ts';
import { Button } from '../controls/button.tsx';
import { editText, useWork } from '../state/work.ts';

/** Offers the usual cure for a stale write, unless its client already has it. */
export function AddRetry({ request: { client, step, basis, response } }: { request: TracedRequest }) {
  const { scenario, error } = useWork();
  if (!scenario || error || !step || basis === undefined || response?.status !== 409) return null;
  const steps = scenario.clients.find(({ name }) => name === client)?.steps ?? [];
  if (!steps.some(({ path }) => path.join() === step.join())) return null;
  return (
    <Button small onClick={() => editText(addRetry(scenario.source, step))}>
      Add a retry to {client}
    </Button>
  );
}
