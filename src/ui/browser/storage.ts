import * as v from 'valibot';
import { printJson, readJson } from '../../json/text.ts';
import { notify } from './notices.ts';

/** Storages go by name, because even looking one up throws when the browser blocks it. */
type StorageName = 'localStorage' | 'sessionStorage';

export function readStored<T>(storage: StorageName, key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return v.parse(schema, readJson(window[storage].getItem(key) ?? 'null'));
  } catch {
    return undefined;
  }
}

/** Tells the person when it fails, and gives false. */
export function writeStored(storage: StorageName, key: string, value: unknown): boolean {
  try {
    window[storage].setItem(key, printJson(value));
    return true;
  } catch (error) {
    const cause = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
    notify({
      topic: 'storage',
      tone: 'warn',
      text: `This browser's storage is ${cause}, so your work may not survive a reload. Use Copy link to keep it.`,
    });
    return false;
  }
}

export function storedKeys(prefix: string): string[] {
  try {
    const keys = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? '');
    return keys.filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Only for a key that has been read, so storage is not blocked. */
export const removeStored = (key: string) => localStorage.removeItem(key);
