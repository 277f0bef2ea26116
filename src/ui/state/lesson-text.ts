import { objectIn } from '../../json/loose.ts';
import { edit } from '../editor/document.ts';
import type { Revision } from './saved-work.ts';

const FIRST_RUN = ['lesson', 'runs', 0];

/** A lesson as a learner gets it: its first run is in the order that the teacher has on the timeline. */
export function lessonText({ text, order }: Revision): string {
  if (!order) return text;
  return edit(text, (draft) => {
    draft.set(['order'], [...order]);
    // A run with other clients is not the one on the timeline.
    const run = objectIn(draft.get(FIRST_RUN));
    if (run.order && !run.clients) draft.set([...FIRST_RUN, 'order'], [...order]);
  });
}
