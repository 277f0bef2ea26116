// Enough of a browser for ui/state. Each tab loads the modules afresh, and all tabs share local storage.
import { afterEach, beforeEach, vi } from 'vitest';

class MemoryStorage {
  items = new Map();
  get length() {
    return this.items.size;
  }
  key = (index) => [...this.items.keys()][index];
  getItem = (key) => this.items.get(key) ?? null;
  setItem = (key, value) => void this.items.set(key, value);
  removeItem = (key) => void this.items.delete(key);
}

beforeEach(() => {
  vi.stubGlobal('localStorage', new MemoryStorage());
  vi.stubGlobal('window', globalThis);
  vi.stubGlobal('addEventListener', () => {});
  let now = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => ++now);
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** `like` is the tab that this one is a reload or a duplicate of. */
export async function openTab({ like, isReload = false } = {}) {
  const session = new MemoryStorage();
  session.items = new Map(like?.session.items);
  vi.stubGlobal('sessionStorage', session);
  vi.spyOn(performance, 'getEntriesByType').mockReturnValue([{ type: isReload ? 'reload' : 'navigate' }]);
  vi.resetModules();
  const modules = {
    ...(await import('../../src/ui/state/work.ts')),
    ...(await import('../../src/ui/state/run.ts')),
    ...(await import('../../src/ui/state/saved-work.ts')),
    ...(await import('../../src/ui/state/console-steps.ts')),
    ...(await import('../../src/ui/browser/notices.ts')),
  };
  modules.resumeWork();
  return {
    ...modules,
    session,
    title: () => modules.useWork.getState().scenario.title,
    retitle: (title) =>
      modules.editText(modules.useWork.getState().draft.text.replace(/^title:.*/m, `title: ${title}`)),
    savedTitles: () => modules.listSaved().map(({ title }) => title),
  };
}
