import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const system = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (system.matches ? 'dark' : 'light');

/** The theme on screen, for what CSS cannot reach, such as the editor. */
export const useTheme = create<Theme>(systemTheme);

export function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

system.addEventListener('change', () => setTheme(systemTheme()));
