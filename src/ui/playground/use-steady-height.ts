import { useEffect, useRef } from 'react';

/** Long enough for the click that took the focus away to land where it was aimed. */
const RELEASE_MS = 350;

const FIELDS = '.scenario-pane :is(.code-editor, textarea, .input:not(select))';

/** Holds an element's height while a person types in the scenario, since a field below it would move otherwise. */
export function useSteadyHeight() {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const isTyping = () => Boolean(document.activeElement?.closest(FIELDS));
    function hold() {
      const held = element.current;
      if (!held || !isTyping() || held.hasAttribute('data-held')) return;
      held.style.setProperty('--held-height', `${held.getBoundingClientRect().height}px`);
      held.toggleAttribute('data-held', true);
    }
    function releaseSoon() {
      clearTimeout(timer);
      timer = setTimeout(() => isTyping() || element.current?.removeAttribute('data-held'), RELEASE_MS);
    }
    const listening = new AbortController();
    addEventListener('focusin', hold, listening);
    // A field that is taken off the page may send no `focusout`.
    for (const type of ['focusout', 'click']) addEventListener(type, releaseSoon, listening);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);
  return element;
}
