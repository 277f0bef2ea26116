import { lazy, type ComponentType } from 'react';

export const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * A component that is downloaded once the page around it is drawn. Put it in a `Deferred`.
 *
 * @example
 * const Composer = lazyPart(async () => (await import('./composer.tsx')).Composer);
 */
export function lazyPart<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return lazy(async () => {
    await afterPaint();
    return { default: await load() };
  });
}
