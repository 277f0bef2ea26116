import { useSyncExternalStore, type ComponentType } from 'react';
import { lazyPart } from '../controls/lazy-part.ts';
import type { PageProps } from '../page/page.ts';
import { Playground } from '../playground/playground.tsx';

/** The page for each `#/name`. Any other fragment is a run link, which the playground opens. */
const PAGES = new Map<string, ComponentType<PageProps>>([
  ['', Playground],
  ['lessons', lazyPart(async () => (await import('../lessons/pages.tsx')).BuiltInLessons)],
  ['lesson', lazyPart(async () => (await import('../lessons/pages.tsx')).SharedLesson)],
  ['embed', lazyPart(async () => (await import('../embed/embed.tsx')).Embed)],
  ['live', lazyPart(async () => (await import('../recording/live.tsx')).Live)],
  ['audit', lazyPart(async () => (await import('../recording/audit.tsx')).Audit)],
]);

function subscribe(onChange: () => void) {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

/** `Page` is undefined for a name that no page has. */
export function useRoute(): { name: string; Page: ComponentType<PageProps> | undefined; rest: string } {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, name = '', rest = ''] = /^#\/([^/]*)\/?(.*)$/.exec(hash) ?? [];
  return { name, Page: PAGES.get(name), rest };
}
