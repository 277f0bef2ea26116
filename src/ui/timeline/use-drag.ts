import { type PointerEvent, type RefObject, useState } from 'react';
import type { Mark } from './marks.ts';

export interface Drag {
  readonly mark: Mark;
  /** Where the pointer went down, along the timeline. */
  readonly origin: number;
  /** Undefined until the pointer has gone far enough not to be a click. */
  readonly offset: number | undefined;
}

const SLACK = 5;

const along = ({ clientX, currentTarget }: PointerEvent<HTMLElement>) =>
  clientX - (currentTarget.parentElement?.getBoundingClientRect().left ?? 0);

const EDGE = 28;
const EDGE_STEP = 14;

/** On a narrow screen, where a mark should go is often out of view. The scroller's first child holds the labels. */
function scrollNearEdge(scroller: HTMLElement | null, x: number): void {
  if (!scroller?.firstElementChild) return;
  if (x < scroller.firstElementChild.getBoundingClientRect().right) scroller.scrollLeft -= EDGE_STEP;
  else if (x > scroller.getBoundingClientRect().right - EDGE) scroller.scrollLeft += EDGE_STEP;
}

/** Dragging a mark sideways, with a mouse, a pen or a finger. */
export function useDrag(scroller: RefObject<HTMLElement | null>, onDrop: (mark: Mark, offset: number) => void) {
  const [drag, setDrag] = useState<Drag>();
  const handlersFor = (mark: Mark) => ({
    onPointerDown(event: PointerEvent<HTMLElement>) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ mark, origin: along(event), offset: undefined });
    },
    onPointerMove(event: PointerEvent<HTMLElement>) {
      if (!drag) return;
      if (drag.offset !== undefined) scrollNearEdge(scroller.current, event.clientX);
      const offset = along(event) - drag.origin;
      if (drag.offset !== undefined || Math.abs(offset) > SLACK) setDrag({ ...drag, offset });
    },
    onPointerUp() {
      if (drag?.offset !== undefined) onDrop(drag.mark, drag.offset);
    },
    onLostPointerCapture: () => setDrag(undefined),
  });
  return { drag, cancel: () => setDrag(undefined), handlersFor };
}
