// A run as the page's URL fragment.
import { equal } from '../../json/json.ts';
import { decodeLink, encodeLink, parseScenario } from '../../scenario/index.ts';
import { secretsIn } from '../../scenario/secrets/source.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { dismiss, notify } from '../browser/notices.ts';
import { finishTyping } from '../browser/typing.ts';
import { isTooSlow, TRIAL_SECONDS } from '../results/jobs.ts';
import { keepConsoleRequests } from './console-steps.ts';
import { lessonText } from './lesson-text.ts';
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

function refuse(why: string, open?: () => void): void {
  linked = useWork.getState().draft;
  const text = `${why.replace(/\.?$/, '.')} Your own work is unchanged.`;
  notify({ topic: 'link', tone: 'bad', text, action: open && { label: 'Open it anyway', run: open } });
}

/** The result of a step that throws only for a reason that the person should be told. */
function attempt<T>(step: () => T, what: string, open?: () => void): T | undefined {
  const result = orMistake(step);
  if (!(result instanceof ScenarioError)) return result;
  refuse(`${what} ${result.message}`, open);
  return undefined;
}

/** Opens a run link. One that cannot be used gives a notice, and leaves the work as it is. */
export async function openLink(link: string): Promise<void> {
  const decoded = attempt(() => decodeLink(link), 'This link cannot be opened.');
  if (!decoded) return;
  const shared = { text: decoded.source, order: decoded.order };
  const { hash } = location;
  const isOnScreen = shared.text === useWork.getState().draft.text;
  const tooSlow = !isOnScreen && (await isTooSlow(decoded));
  if (location.hash !== hash) return;

  const anyway = () => openWork(shared);
  if (tooSlow) {
    const why = `This link's scenario takes over ${TRIAL_SECONDS} seconds to run, and the page would freeze meanwhile.`;
    return refuse(why, anyway);
  }
  if (!attempt(() => parseScenario(shared.text), "This link's scenario has a mistake.", anyway)) return;
  finishTyping();
  const own = useWork.getState().draft;
  linked = undefined;
  // After Copy link and a reload, the link is the person's own work.
  const isOwn = own.text === shared.text && equal(useRun.getState().run?.trace.order, shared.order);
  if (!isOwn) openWork(shared);
  linked = useWork.getState().draft;
  if (own.text === shared.text || !own.edited) return dismiss('link');
  notify({
    topic: 'link',
    tone: 'accent',
    text: 'This run came from a link. Your own work is kept under New → Saved work.',
    action: { label: 'Back to my work', run: () => openWork(own) },
  });
}

/** The run on the timeline as a fragment, or the lesson if it is one. If there can be none, the person is told why. */
function fragmentOfRun(): string | undefined {
  keepConsoleRequests();
  const { draft, scenario, error } = useWork.getState();
  return attempt(() => {
    if (error) throw error;
    if (scenario?.lesson) return `/lesson/${encodeLink({ source: lessonText(draft) })}`;
    return encodeLink({ source: draft.text, order: useRun.getState().run?.trace.order });
  }, 'No link was made.');
}

/**
 * The URL of the run on the timeline. It goes in the address bar too, and so in the history, unless it holds secrets or
 * is that of another page.
 */
export function linkToRun(): string | undefined {
  const fragment = fragmentOfRun();
  if (!fragment) return undefined;
  if (fragment.startsWith('/') || secretsIn(useWork.getState().draft.text).length > 0)
    return new URL(`#${fragment}`, location.href).href;
  history.replaceState(null, '', `#${fragment}`);
  dismiss('link');
  linked = useWork.getState().draft;
  return location.href;
}

export function takeLesson(): void {
  const fragment = fragmentOfRun();
  if (fragment) location.hash = fragment;
}
