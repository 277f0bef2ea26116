import { useSyncExternalStore, type ComponentType } from 'react';
import { Playground } from '../playground/playground.tsx';

export interface PageProps {
  /** What follows `#/name/`. */
  rest: string;
}

/** The page for each `#/name`. Any other fragment is a run link, which the playground opens. */
const PAGES = new Map<string, ComponentType<PageProps>>([['', Playground]]);

function subscribe(onChange: () => void) {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

/** `Page` is undefined for a name that no page has. */
export function useRoute(): { Page: ComponentType<PageProps> | undefined; rest: string } {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, name = '', rest = ''] = /^#\/([^/]*)\/?(.*)$/.exec(hash) ?? [];
  return { Page: PAGES.get(name), rest };
}
