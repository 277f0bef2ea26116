// Requests typed in the browser's console follow the run, outside its scenario. To be shared or moved, they join it.
import { stepOfRequest } from '../../scenario/import/curl-steps.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { notify } from '../browser/notices.ts';
import { edit } from '../editor/document.ts';
import { useRun } from './run.ts';
import { editText, setOrder, useWork } from './work.ts';

/**
 * Makes each console request a step of the client whose lane it is in. `order` is by default the one on the timeline.
 * Gives false if there were none to add.
 */
export function keepConsoleRequests(order?: readonly string[]): boolean {
  const { run, trace } = useRun.getState();
  if (!run || !trace || trace === run.trace || useWork.getState().error) return false;
  const typed = trace.requests.slice(run.trace.requests.length);
  const entries = [...run.trace.order];
  const text = edit(run.scenario.source, (draft) => {
    for (const { client, request } of typed) {
      const step = orMistake(() => stepOfRequest(request, run.cluster));
      if (step instanceof ScenarioError) {
        const why = `The console's ${request.method} of ${request.path} is left out. ${step.reason}`;
        notify({ topic: 'console', tone: 'warn', text: why });
        continue;
      }
      const steps = draft.get(['clients', client, 'steps']) ? ['clients', client, 'steps'] : ['clients', client];
      draft.splice(steps, Infinity, 0, step);
      entries.push(client);
    }
  });
  editText(text, order ?? entries);
  return true;
}

/** Takes the order that dragging or nudging a step gave. */
export function arrange(order: readonly string[]): void {
  if (!keepConsoleRequests(order)) setOrder(order, { isArranged: true });
}
