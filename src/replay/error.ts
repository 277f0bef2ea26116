/** Why a run was not replayed, or not to its end. The message is for the user. */
export class ReplayError extends Error {
  override readonly name = 'ReplayError';
}

export const bulleted = (lines: Iterable<string>) => [...new Set(lines)].map((line) => `\n  - ${line}`).join('');
