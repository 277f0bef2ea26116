import { useState, type PointerEvent } from 'react';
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

/** Dragging a mark sideways, with a mouse, a pen or a finger. */
export function useDrag(onDrop: (mark: Mark, offset: number) => void) {
  const [drag, setDrag] = useState<Drag>();
  const handlersFor = (mark: Mark) => ({
    onPointerDown(event: PointerEvent<HTMLElement>) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ mark, origin: along(event), offset: undefined });
    },
    onPointerMove(event: PointerEvent<HTMLElement>) {
      if (!drag) return;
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
