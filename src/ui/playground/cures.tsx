import type { JsonObject } from '../../json/json.ts';
import type { Step } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import { explainMissingRules } from '../../trace/explain/missing-rules.ts';
import type { TracedRequest } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { type Draft, edit } from '../editor/document.ts';
import { outlineOf } from '../editor/outline.ts';
import { startsWith, valueAt } from '../editor/paths.ts';
import { editText, useWork } from '../state/work.ts';

/** Whether a retry has the step at `path` somewhere among its own. */
function isRetried(steps: readonly Step[], path: SourcePath): boolean {
  const block = steps.find((step) => startsWith(path, step.path));
  if (!block || !('steps' in block)) return false;
  return block.kind === 'retry' || isRetried([...block.steps, ...(block.kind === 'group' ? block.else : [])], path);
}

/** A second click may land before the first has changed the page, so a cure is made only to the text it was offered for. */
function cure(source: string, change: (draft: Draft) => void): void {
  if (useWork.getState().draft.text === source) editText(edit(source, change));
}

async function addRetry(source: string, step: SourcePath) {
  const { wrapInRetry } = await import('../composer/edits.ts');
  cure(source, (draft) => wrapInRetry(draft, step));
}

async function sendVersion(source: string, step: SourcePath) {
  const { setVersioned } = await import('../composer/request-edits.ts');
  cure(source, (draft) => setVersioned(draft, outlineOf(source), step, true));
}

async function addObjects(source: string, objects: readonly JsonObject[]) {
  const { append } = await import('../composer/edits.ts');
  cure(source, (draft) => append(draft, ['given'], ...objects));
}

/** Offers the usual cure for a lost update, a stale write or a missing rule, unless the client already has it. */
export function Cures({ request }: { request: TracedRequest }) {
  const { step, basis, response, lostUpdate, sentVersion, verb } = request;
  const { scenario, error } = useWork();
  const client = scenario?.clients.find(({ name }) => name === request.client);
  const remedy = explainMissingRules(request)?.remedy;
  if (scenario && !error && remedy) {
    return (
      <Button small onClick={({ detail }) => detail < 2 && void addObjects(scenario.source, remedy)}>
        Add them to the starting objects
      </Button>
    );
  }
  if (!scenario || !client || error || !step || basis === undefined || verb === 'create') return null;
  // A command decides for itself what it sends.
  const isCommand = valueAt(outlineOf(scenario.source).root, [...step, 'kubectl']) !== undefined;
  if (lostUpdate && !sentVersion && !isCommand) {
    return (
      <Button small onClick={({ detail }) => detail < 2 && void sendVersion(scenario.source, step)}>
        Make {client.family} send the version
      </Button>
    );
  }
  if (response?.status !== 409 || (verb === 'apply' && !sentVersion) || isRetried(client.steps, step)) return null;
  return (
    <Button small onClick={({ detail }) => detail < 2 && void addRetry(scenario.source, step)}>
      Add a retry to {client.family}
    </Button>
  );
}
