import { lazy, type ComponentType } from 'react';
import { wholeServer } from '../../hosts/late-modules.ts';

export const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * A component that is downloaded once the page around it is drawn. It may run any scenario. Put it in a `Deferred`.
 *
 * @example
 * const Composer = lazyPart(async () => (await import('./composer.tsx')).Composer);
 */
export function lazyPart<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return lazy(async () => {
    await afterPaint();
    const [part] = await Promise.all([load(), wholeServer()]);
    return { default: part };
  });
}
