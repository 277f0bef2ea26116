import * as v from 'valibot';
import { create } from 'zustand';
import { readStored, writeStored } from '../browser/storage.ts';

const CHOICE = v.object({ version: v.literal(1), theme: v.picklist(['light', 'dark']) });
const KEY = 'kuberace:theme';

export type Theme = v.InferOutput<typeof CHOICE>['theme'];

const system = matchMedia('(prefers-color-scheme: dark)');
const preferred = (): Theme => readStored('localStorage', KEY, CHOICE)?.theme ?? (system.matches ? 'dark' : 'light');

/** The theme on screen, for what CSS cannot reach, such as the editor. */
export const useTheme = create<Theme>(preferred);

function apply(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function setTheme(theme: Theme): void {
  writeStored('localStorage', KEY, { version: 1, theme });
  apply(theme);
}

apply(preferred());
system.addEventListener('change', () => apply(preferred()));
