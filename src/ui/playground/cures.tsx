import type { Step } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import type { TracedRequest } from '../../trace/trace.ts';
import { type Draft, edit } from '../editor/document.ts';
import { Button } from '../controls/button.tsx';
import { startsWith } from '../editor/paths.ts';
import { editText, useWork } from '../state/work.ts';

/** Whether a retry has the step at `path` somewhere among its own. */
function isRetried(steps: readonly Step[], path: SourcePath): boolean {
  const block = steps.find((step) => startsWith(path, step.path));
  if (!block || !('steps' in block)) return false;
  return block.kind === 'retry' || isRetried([...block.steps, ...(block.kind === 'group' ? block.else : [])], path);
}

const apply = (change: (draft: Draft) => void) => editText(edit(useWork.getState().draft.text, change));

async function addRetry(step: SourcePath) {
  const { wrapInRetry } = await import('../composer/edits.ts');
  apply((draft) => wrapInRetry(draft, step));
}

async function sendVersion(step: SourcePath) {
  const { setVersioned } = await import('../composer/request-edits.ts');
  apply((draft) => setVersioned(draft, step, true));
}

/** Offers the usual cure for a lost update or a stale write, unless the client already has it. */
export function Cures({ request }: { request: TracedRequest }) {
  const { step, basis, response, lostUpdate, sentVersion, verb } = request;
  const { scenario, error } = useWork();
  const client = scenario?.clients.find(({ name }) => name === request.client);
  if (!client || error || !step || basis === undefined || verb === 'create') return null;
  if (lostUpdate && !sentVersion) {
    return (
      <Button small onClick={() => void sendVersion(step)}>
        Make {client.family} send the version
      </Button>
    );
  }
  if (response?.status !== 409 || (verb === 'apply' && !sentVersion) || isRetried(client.steps, step)) return null;
  return (
    <Button small onClick={() => void addRetry(step)}>
      Add a retry to {client.family}
    </Button>
  );
}
