import { useLayoutEffect, useState, type RefObject } from 'react';
import type { Box } from './frame.ts';

/** What a scrolling element shows of its content, not counting its first child, which stays at its left edge. */
export function useViewport(scroller: RefObject<HTMLElement | null>): Box {
  const [box, setBox] = useState<Box>({ left: 0, top: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const measure = () =>
      setBox({
        left: element.scrollLeft,
        top: element.scrollTop,
        width: element.clientWidth - (element.firstElementChild?.clientWidth ?? 0),
        height: element.clientHeight,
      });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [scroller]);
  return box;
}
