// A run as the page's URL fragment.
import { decodeLink, encodeLink, parseScenario, ScenarioError } from '../../scenario/index.ts';
import { dismiss, notify } from './notices.ts';
import { useRun } from './run.ts';
import { openWork, useWork } from './work.ts';

/** The work that the fragment in the address bar stands for. */
let linked: unknown;

// A fragment that outlived an edit would bring the old run back on the next reload.
useWork.subscribe(({ draft }) => {
  if (!linked || draft === linked) return;
  linked = undefined;
  if (!location.hash.startsWith('#/')) history.replaceState(null, '', location.pathname + location.search);
});

function refuse(error: unknown, what: string, open?: () => void): void {
  if (!(error instanceof ScenarioError)) throw error;
  const text = `${what} ${error.message.replace(/\.?$/, '.')} Your own work is unchanged.`;
  notify({ topic: 'link', tone: 'bad', text, action: open && { label: 'Open it anyway', run: open } });
}

/** Opens a run link. One that cannot be used gives a notice, and leaves the work as it is. */
export function openLink(link: string): void {
  const own = useWork.getState().draft;
  let shared;
  try {
    const { source, order } = decodeLink(link);
    shared = { text: source, order };
  } catch (error) {
    linked = own;
    return refuse(error, 'This link cannot be opened.');
  }
  try {
    parseScenario(shared.text);
  } catch (error) {
    linked = own;
    return refuse(error, "This link's scenario has a mistake.", () => openWork(shared));
  }
  linked = undefined;
  const sameText = own.text === shared.text;
  openWork({ ...shared, edited: sameText && own.edited });
  linked = useWork.getState().draft;
  if (sameText || !own.edited) return dismiss('link');
  notify({
    topic: 'link',
    tone: 'accent',
    text: 'This run came from a link. Your own work is kept in the New menu.',
    action: { label: 'Back to my work', run: () => openWork(own) },
  });
}

/** Puts the run on the timeline in the address bar and gives the whole URL, or says why there can be no link. */
export function linkToRun(): string | undefined {
  const { draft, error } = useWork.getState();
  try {
    if (error) throw error;
    const fragment = encodeLink({ source: draft.text, order: useRun.getState().run?.trace.order });
    history.replaceState(null, '', `#${fragment}`);
  } catch (cause) {
    refuse(cause, 'No link was made.');
    return undefined;
  }
  dismiss('link');
  linked = draft;
  return location.href;
}
