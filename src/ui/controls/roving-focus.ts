import type { KeyboardEvent } from 'react';

const OFFSETS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Moves the focus among sibling controls with the arrow keys, Home and End. */
export function focusSibling(event: KeyboardEvent<HTMLElement>): void {
  const siblings = [...(event.currentTarget.parentElement?.children ?? [])];
  const offset = OFFSETS[event.key];
  const index = offset
    ? (siblings.indexOf(event.currentTarget) + offset) % siblings.length
    : { Home: 0, End: -1 }[event.key];
  const next = index === undefined ? undefined : siblings.at(index);
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}
