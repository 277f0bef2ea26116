import { listSaved, type SavedScenario, useSavedChanges } from '../state/saved-work.ts';

/** The saved scenarios, as any tab changes them. */
export function useSaved(): SavedScenario[] {
  useSavedChanges();
  return listSaved();
}

export const titleOf = ({ title }: SavedScenario) => title || 'Untitled scenario';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const savedWhen = ({ savedAt }: SavedScenario) => (savedAt ? DATE.format(savedAt) : 'From an earlier release');
