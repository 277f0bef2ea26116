/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);

const TAB_KEY = 'kuberace.tab';

/**
 * An id that lasts through reloads. "Duplicate tab" copies the session's storage, so the id is kept there only
 * between one page and the next.
 */
export function claimTabId(): string {
  try {
    const id = sessionStorage.getItem(TAB_KEY) ?? randomId();
    sessionStorage.removeItem(TAB_KEY);
    addEventListener('pageshow', () => sessionStorage.removeItem(TAB_KEY));
    addEventListener('pagehide', () => {
      try {
        sessionStorage.setItem(TAB_KEY, id);
      } catch {
        // Storage is full: the next page starts a new cluster.
      }
    });
    return id;
  } catch {
    return randomId();
  }
}
