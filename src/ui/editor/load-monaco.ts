import type { ComponentType } from 'react';
import { create } from 'zustand';
import type { FieldProps } from './code-editor.tsx';

export const useMonaco = create<{ Field?: ComponentType<FieldProps> }>(() => ({}));

/** Monaco is several times the size of the rest, so it loads once an editor is open or likely to be. */
export function loadMonaco(): void {
  if (useMonaco.getState().Field || matchMedia('(pointer: coarse)').matches) return;
  import('./monaco-field.tsx').then(
    ({ MonacoField }) => useMonaco.setState({ Field: MonacoField }),
    // Offline, perhaps. The text area does the job.
    () => undefined,
  );
}
