// The few words that stand for a move on the timeline.
import { isDryRun, saidIn } from '../../client/http.ts';
import { isObject } from '../../json/json.ts';
import { shorten } from '../../text/wording.ts';
import { denialOf, isByPolicy } from '../../trace/explain/admission.ts';
import { isRefused, type Move, type Trace, type TracedRequest } from '../../trace/trace.ts';
import type { Tone } from '../theme/colours.ts';

export interface Label {
  readonly title: string;
  readonly detail: string;
  readonly tone: Tone;
}

const DETAIL_LENGTH = 22;
const FAULT_WORDS = { 'lost-response': 'response lost', 'shuffled-list': 'shuffled' } as Record<string, string>;

export const verbLabel = ({ verb }: TracedRequest) => verb.toUpperCase();

export const isWrite = ({ request }: TracedRequest) => request.method !== 'GET';

export function toneOf(request: TracedRequest): Tone {
  if (request.lostUpdate || request.fault) return 'warn';
  if (isRefused(request)) return 'bad';
  return request.changes.length > 0 ? 'good' : 'plain';
}

/** The `reason` of a refusal's Status, such as Conflict or AlreadyExists. */
export const reasonOf = ({ response }: TracedRequest) => saidIn(response, 'reason');

function answerSummary(request: TracedRequest): string {
  if (!request.response) return 'in flight';
  if (request.fault?.endsWith('-stored')) return 'stored anyway';
  if (request.fault) return FAULT_WORDS[request.fault] ?? 'injected';
  if (request.lostUpdate) return 'lost update';
  const denial = denialOf(request);
  if (denial) return isByPolicy(denial) ? 'by a policy' : 'by a webhook';
  if (isRefused(request)) return reasonOf(request) || 'refused';
  if (request.response.status === 404) return 'not there';
  const [change, ...others] = request.changes;
  if (others.length > 0) return `${request.changes.length} objects`;
  if (change?.type === 'DELETED') return 'deleted';
  if (change) {
    const before = change.previous?.metadata.resourceVersion;
    return `rv ${before ? `${before}→` : ''}${change.object.metadata.resourceVersion ?? '?'}`;
  }
  if (isWrite(request) && request.isPartial) return 'result not logged';
  if (isWrite(request)) return isDryRun(request.request) ? 'dry run' : 'no change';
  return request.version ? `rv ${request.version}` : request.label;
}

function isStaleRead({ client, ref, verb, version, current }: TracedRequest, { lag }: Move): boolean {
  if (verb !== 'list') return version !== current?.metadata.resourceVersion;
  return lag.some((cache) => cache.client === client && cache.stream === ref?.resource && cache.behind > 0);
}

const clip = (text: string) => shorten(text, DETAIL_LENGTH);

export function requestLabel(request: TracedRequest, answer: Move): Label {
  const title = `${verbLabel(request)} ${request.response?.status ?? '…'}`;
  if (!request.cached) return { title, detail: clip(answerSummary(request)), tone: toneOf(request) };
  const stale = isStaleRead(request, answer);
  const detail = `${stale ? 'stale' : 'cached'}${request.version ? ` rv ${request.version}` : ''}`;
  return { title, detail, tone: stale ? 'warn' : 'plain' };
}

/** A step inside the server that is not yet the request's answer. */
export function stepLabel({ moves }: Trace, index: number, request: TracedRequest, inFull: boolean): Label {
  const move = moves[index];
  const holdsLock = move?.lock === request.index;
  const label = (short: string, detail: string, tone: Tone): Label =>
    inFull ? { title: `${verbLabel(request)} ${short}`, detail, tone } : { title: short, detail: '', tone };
  if (move?.kind === 'wait') return label('waits', 'for the lock', 'warn');
  if (move?.kind === 'call') return label('webhook', move.text?.replace(/^\S+ /, '') ?? '', 'accent');
  if (move?.kind === 'miss') return label('misses', 'tries again', 'warn');
  if (move?.kind === 'store') return label('stores', 'one object', 'good');
  // `seen` is the last read, which says nothing about an earlier one that missed.
  const isLastRead = !request.moves.some((later) => later > index && moves[later]?.kind === 'miss');
  const version = isLastRead && request.seen ? `rv ${request.seen.metadata.resourceVersion}` : '';
  return label('reads', [holdsLock && 'locks', version].filter(Boolean).join(', ') || 'the store', 'plain');
}

/** A move that is no part of a request. */
export function eventLabel({ kind, fault, text = '', event }: Move): Label {
  if (kind === 'fault') return { title: 'fault', detail: fault ?? clip(text), tone: 'warn' };
  if (kind === 'panic') return { title: 'crashes', detail: clip(text), tone: 'bad' };
  if (!event) return { title: kind, detail: clip(text), tone: 'accent' };
  const { metadata } = event.object;
  const version = isObject(metadata) && typeof metadata.resourceVersion === 'string' && metadata.resourceVersion;
  const failed = event.type === 'ERROR';
  return { title: event.type, detail: version ? `gets rv ${version}` : clip(text), tone: failed ? 'bad' : 'accent' };
}
