// What admission did to a request: the policy or webhook that refused it, and who changed it on its way to the store.
import type { Denial, Mutation } from '../../apiserver/index.ts';
import { saidIn } from '../../client/http.ts';
import { diff, type FieldChange } from '../../json/diff.ts';
import { printJson } from '../../json/text.ts';
import { counted, listed, shorten } from '../../text/wording.ts';
import type { Explanation, TracedRequest } from '../trace.ts';
import { whose } from './history.ts';

type Account = Omit<Explanation, 'tone' | 'fields'>;

const SHOWN_CHANGES = 4;

const after = (text: string, marker: string) => text.slice(text.indexOf(marker) + marker.length);

function byPolicy(request: TracedRequest, denial: Denial, message: string): Account {
  const { by, field, expression } = denial;
  const said = after(message, 'denied request: ');
  const facts = { denial, headline: `The policy \`${by}\` refused ${whose(request)}` };
  if (expression === undefined)
    return {
      ...facts,
      details: [`It could not be run, and its failurePolicy is Fail: ${said}.`],
      advice: 'Correct its parameters, or create them.',
    };
  const where = `Its ${field}, \`${expression.trim().replace(/\s*\n\s*/g, ' ')}\`,`;
  if (!/resulted in error: |^compilation error|running out of cost budget/.test(said)) {
    const quoted = said.startsWith('failed expression: ') ? [] : [`The policy says: ${said}`];
    return { ...facts, details: [`${where} is false for this write.`, ...quoted] };
  }
  return {
    ...facts,
    details: [
      `${where} could not be evaluated: ${said.replace(/^[^]*?resulted in error: /, '')}.`,
      'Its failurePolicy is Fail, so that refuses the write.',
    ],
    advice: said.includes('no such key')
      ? 'Guard a field that may be absent with has(), or read it with .? and orValue().'
      : undefined,
  };
}

function byWebhook(request: TracedRequest, denial: Denial, message: string): Account {
  const { by } = denial;
  if (message.startsWith('admission webhook'))
    return {
      denial,
      headline: `The webhook ${by} refused ${whose(request)}`,
      details: [`The server says: ${message}`],
    };
  const isUncalled = message.includes('failed calling webhook');
  return {
    denial,
    headline: `The webhook ${by} failed, so ${whose(request)} was refused`,
    details: [`The server says: ${message}`],
    advice: isUncalled
      ? 'Its failurePolicy is Fail. With Ignore, writes go ahead unchecked while it is down.'
      : undefined,
  };
}

/** The policy or the webhook that refused a request. */
export function denialOf({ response }: TracedRequest): Denial | undefined {
  const note = response?.notes?.at(-1);
  return note?.type === 'denial' && note.source?.group === 'admissionregistration.k8s.io' ? note : undefined;
}

export const isByPolicy = ({ source }: Denial) => source?.resource === 'validatingadmissionpolicies';

export function explainDenial(request: TracedRequest): Account | undefined {
  const denial = denialOf(request);
  if (!denial) return undefined;
  const message = saidIn(request.response, 'message');
  return (isByPolicy(denial) ? byPolicy : byWebhook)(request, denial, message);
}

export const mutationsOf = ({ response }: TracedRequest) =>
  response?.notes?.filter((note): note is Mutation => note.type === 'mutation') ?? [];

/** A plugin's name is one word, and a webhook's a domain. */
export const isByWebhook = ({ by }: Mutation) => by.includes('.');

export const mutatorOf = (mutation: Mutation) =>
  `The ${isByWebhook(mutation) ? 'webhook' : 'admission plugin'} ${mutation.by}`;

function describeField({ label, before, after: now }: FieldChange): string {
  const shown = (value: unknown) => shorten(printJson(value), 60);
  if (now === undefined) return `removed ${label}`;
  if (before !== undefined) return `changed ${label} from ${shown(before)} to ${shown(now)}`;
  return typeof now === 'object' ? `added ${label}` : `set ${label} to ${shown(now)}`;
}

export function describeMutation(mutation: Mutation): string {
  const changes = diff(mutation.before, mutation.after).map(describeField);
  const more = changes.length > SHOWN_CHANGES ? [`made ${counted(changes.length - SHOWN_CHANGES, 'more change')}`] : [];
  return `${mutatorOf(mutation)} ${listed([...changes.slice(0, SHOWN_CHANGES), ...more])}.`;
}
