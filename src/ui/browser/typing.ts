// A field hands over its text after a pause, or when it loses the focus. Some things do not wait for either.
import { useEffect, useEffectEvent } from 'react';

const fields = new Set<() => void>();

/** Makes every field hand over what has been typed in it. Call it before taking fields away. */
export function finishTyping(): void {
  for (const handOver of fields) handOver();
}

/** `handOver` is called when the page is hidden or closed, and by `finishTyping`. */
export function useTyping(handOver: () => void): void {
  const onFinish = useEffectEvent(handOver);
  useEffect(() => {
    const listener = () => onFinish();
    fields.add(listener);
    addEventListener('pagehide', listener);
    // A phone may end a hidden page without a `pagehide`.
    document.addEventListener('visibilitychange', listener);
    return () => {
      fields.delete(listener);
      removeEventListener('pagehide', listener);
      document.removeEventListener('visibilitychange', listener);
    };
  }, []);
}

const PAUSE_MS = 400;

/** Calls `onPause` once `typed` has stayed the same for a moment. */
export function usePause(typed: string | undefined, onPause: () => void): void {
  const onTimer = useEffectEvent(onPause);
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(onTimer, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
}
