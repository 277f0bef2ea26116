// What Compare's editors hold. It outlasts the dialog and the page.
import * as v from 'valibot';
import { create } from 'zustand';
import { readStored, writeStored } from '../browser/storage.ts';
import { FIRST_EXAMPLE, type Setup } from './examples.ts';

const SETUP = v.object({
  mode: v.picklist(['body', 'edit']),
  applier: v.picklist(['owner', 'other', 'forced']),
  object: v.string(),
  body: v.string(),
  edit: v.string(),
});
const STORED = v.object({ version: v.literal(1), setup: SETUP, edited: v.optional(SETUP) });
const KEY = 'kuberace:compare';

interface Comparison {
  readonly setup: Setup;
  /** As the person last typed it, so that looking at an example loses nothing. */
  readonly edited?: Setup;
}

export const useComparison = create<Comparison>(
  () => readStored('localStorage', KEY, STORED) ?? { setup: FIRST_EXAMPLE },
);

useComparison.subscribe((comparison) => writeStored('localStorage', KEY, { version: 1, ...comparison }));

export const showSetup = (setup: Setup) => useComparison.setState({ setup });

export function editSetup(texts: Partial<Setup>): void {
  const setup = { ...useComparison.getState().setup, ...texts };
  useComparison.setState({ setup, edited: setup });
}
