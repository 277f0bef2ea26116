import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The program that a setting names, else the first of these names on PATH. */
export function findProgram(setting: string, names: readonly string[]): string | undefined {
  const chosen = process.env[setting];
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} is set to ${chosen}, which does not exist.`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  return chosen || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const findChromium = () =>
  findProgram('KUBERACE_CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']);
