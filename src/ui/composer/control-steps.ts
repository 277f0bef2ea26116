// The steps that send no request: how each starts out, reads in one line, and is edited.
import type { JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { itemsOf, textOf } from '../editor/paths.ts';

interface ControlField {
  /** From the step. */
  readonly path: readonly string[];
  readonly label: string;
  readonly placeholder?: string;
  readonly form?: 'list' | 'yaml';
  readonly wide?: boolean;
}

interface ControlStep {
  readonly hint: string;
  readonly template: JsonObject;
  readonly fields: readonly ControlField[];
  /** By default, the value of its key. */
  readonly summary?: (step: JsonObject) => string;
}

const phrases = (...parts: unknown[]) => parts.filter((part) => typeof part === 'string' && part).join(', ');
const only = (key: string, label: string, form?: 'yaml'): ControlField[] => [{ path: [key], label, form, wide: true }];

/** In the order in which a step's keys are tried: any step may have an `if`. */
export const CONTROL_STEPS: Readonly<Record<string, ControlStep>> = {
  retry: {
    hint: 'Start some steps again when one is refused',
    template: { retry: { reasons: ['Conflict'], attempts: 10 }, steps: [] },
    fields: [
      { path: ['retry', 'reasons'], label: 'On reason', placeholder: 'none', form: 'list' },
      { path: ['retry', 'codes'], label: 'Or on status', placeholder: '409, without a reason', form: 'list' },
      { path: ['retry', 'attempts'], label: 'Attempts', placeholder: '5' },
      { path: ['retry', 'backoff'], label: 'Back-off', placeholder: '100ms' },
      { path: ['retry', 'until'], label: 'Stop on signal', placeholder: 'none' },
    ],
    summary({ retry }) {
      const { reasons, codes = reasons ? [] : 409, attempts = 5 } = objectIn(retry);
      return `on ${[...itemsOf(reasons), ...itemsOf(codes)].map(textOf).join(', ')}, ${textOf(attempts)} attempts`;
    },
  },
  loop: {
    hint: 'Repeat some steps',
    template: { loop: { times: 2 }, steps: [] },
    fields: [
      { path: ['loop', 'times'], label: 'Rounds', placeholder: 'no end' },
      { path: ['loop', 'every'], label: 'Pause between', placeholder: '5s' },
      { path: ['loop', 'while'], label: 'While (CEL)' },
      { path: ['loop', 'until'], label: 'Stop on signal', placeholder: 'none' },
    ],
    summary({ loop }) {
      const { times, ...rest } = objectIn(loop);
      return (
        phrases(
          times && `${textOf(times)} times`,
          ...Object.entries(rest).map(([key, value]) => `${key} ${textOf(value)}`),
        ) || 'for ever'
      );
    },
  },
  each: {
    hint: 'Take some steps for each item of a list',
    template: { each: '[1, 2]', as: 'item', steps: [] },
    fields: [
      ...only('each', 'List (CEL)'),
      { path: ['as'], label: 'Name of the item', placeholder: 'item', wide: true },
    ],
    summary: ({ each, as = 'item' }) => `${textOf(as)} in ${textOf(each)}`,
  },
  wait: { hint: 'Let simulated time pass', template: { wait: '5s' }, fields: only('wait', 'Duration') },
  await: {
    hint: 'Rest until a condition is true',
    template: { await: 'has(shared.ready)' },
    fields: only('await', 'Condition (CEL)'),
  },
  let: {
    hint: 'Set variables of this client',
    template: { let: { count: 1 } },
    fields: only('let', 'Variables', 'yaml'),
    summary: (step) => Object.keys(objectIn(step.let)).join(', '),
  },
  share: {
    hint: 'Set values that every client can read',
    template: { share: { ready: true } },
    fields: only('share', 'Shared values', 'yaml'),
    summary: (step) => Object.keys(objectIn(step.share)).join(', '),
  },
  send: { hint: 'Send a signal, which one receiver takes', template: { send: 'stop' }, fields: only('send', 'Signal') },
  close: {
    hint: 'Close a signal, which every receiver sees',
    template: { close: 'stop' },
    fields: only('close', 'Signal'),
  },
  unwatch: { hint: 'Close a watch', template: { unwatch: 'events' }, fields: only('unwatch', 'Name of the watch') },
  requeue: {
    hint: 'End this reconcile and run it again later',
    template: { requeue: '10s' },
    fields: only('requeue', 'After'),
  },
  return: { hint: 'End the client, or this reconcile', template: { return: true }, fields: [], summary: () => '' },
  if: {
    hint: 'Take some steps only on a condition',
    template: { if: 'status == 200', steps: [] },
    fields: only('if', 'Condition (CEL)'),
  },
};

export const controlOf = (step: JsonObject) => Object.entries(CONTROL_STEPS).find(([key]) => step[key] !== undefined);
