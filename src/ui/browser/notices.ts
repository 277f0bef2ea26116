import { create } from 'zustand';

/** A message across the top of the page, which stays until it is dismissed. */
export interface Notice {
  /** A notice replaces an earlier one on the same topic. */
  readonly topic: string;
  readonly tone: 'accent' | 'warn' | 'bad';
  readonly text: string;
  readonly action?: { readonly label: string; readonly run: () => void };
}

export const useNotices = create<readonly Notice[]>(() => []);

export function dismiss(topic: string): void {
  useNotices.setState((notices) => notices.filter((notice) => notice.topic !== topic), true);
}

export function notify(notice: Notice): void {
  useNotices.setState((notices) => [...notices.filter(({ topic }) => topic !== notice.topic), notice], true);
}
