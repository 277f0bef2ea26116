// Which keys wait to be reconciled, now or at a set time, as immutable plain data.
import { lookUp, type Tree, valuesUnder, withEntry, withoutEntry } from '../apiserver/store/tree.ts';

export interface Agenda {
  readonly waiting: Tree<string>;
  /** The same timers twice: by item, and in the order in which they are due. */
  readonly dueTimes: Tree<number>;
  readonly timers: Tree<{ readonly item: string; readonly dueAt: number }>;
}

export const EMPTY_AGENDA: Agenda = { waiting: undefined, dueTimes: undefined, timers: undefined };

export const isWaiting = ({ waiting }: Agenda, item: string) => lookUp(waiting, item) !== undefined;

export const withItem = (agenda: Agenda, item: string): Agenda =>
  isWaiting(agenda, item) ? agenda : { ...agenda, waiting: withEntry(agenda.waiting, item, item) };

export const withoutItem = (agenda: Agenda, item: string): Agenda => ({
  ...agenda,
  waiting: withoutEntry(agenda.waiting, item),
});

function firstAfter(tree: Tree<string>, key: string): string | undefined {
  let found;
  for (let at = tree; at; at = at.key > key ? at.left : at.right) if (at.key > key) found = at.value;
  return found;
}

/** The next in order after `cursor`, starting again from the first when there is none. */
export const itemAfter = ({ waiting }: Agenda, cursor: string) =>
  firstAfter(waiting, cursor) ?? firstAfter(waiting, '');

export const dueTimeOf = ({ dueTimes }: Agenda, item: string) => lookUp(dueTimes, item);

/** Sorts as the times do. One that is too far off to be written in digits sorts last. */
const timerKey = (item: string, dueAt: number) =>
  `${String(Math.min(Math.ceil(dueAt), Number.MAX_SAFE_INTEGER)).padStart(16, '0')} ${item}`;

/** Replaces the item's timer, or removes it. */
export function withTimer(agenda: Agenda, item: string, dueAt: number | undefined): Agenda {
  const old = dueTimeOf(agenda, item);
  if (old === dueAt) return agenda;
  const timers = old === undefined ? agenda.timers : withoutEntry(agenda.timers, timerKey(item, old));
  if (dueAt === undefined) return { ...agenda, timers, dueTimes: withoutEntry(agenda.dueTimes, item) };
  return {
    ...agenda,
    timers: withEntry(timers, timerKey(item, dueAt), { item, dueAt }),
    dueTimes: withEntry(agenda.dueTimes, item, dueAt),
  };
}

export function firstTimer({ timers }: Agenda) {
  const [first] = valuesUnder(timers, '');
  return first;
}

/** Items whose time has come start to wait. */
export function atTime(before: Agenda, now: number): Agenda {
  let agenda = before;
  for (let timer = firstTimer(agenda); timer && timer.dueAt <= now; timer = firstTimer(agenda))
    agenda = withItem(withTimer(agenda, timer.item, undefined), timer.item);
  return agenda;
}
