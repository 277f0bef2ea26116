// Sends a trace's requests for real, and holds the server's answers against the trace's.
import { printJson } from '../../json/text.ts';
import type { Setting } from '../../scenario/format/start-cluster.ts';
import { serverScript } from '../../trace/inspect.ts';
import type { Trace, TracedRequest } from '../../trace/trace.ts';
import { type Command, type CommandReply, HEADER, type Plan, ROUTE } from '../service-worker/protocol.ts';
import { randomId } from './ids.ts';
import { declineOf, type Transport } from './transport.ts';

export interface FiredRun {
  /** The same for equal runs. */
  readonly key: string;
  readonly scenario: Setting;
  readonly trace?: Trace;
}

export interface FireOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (answered: number, total: number) => void;
}

/** The server has no record of the run: the site's data was cleared, or could not be read. */
export class ForgottenRun extends Error {
  constructor() {
    super('The server lost track of the run. Fire it again.');
  }
}

export async function command(transport: Transport, body: Command): Promise<CommandReply> {
  const response = await transport.send({ method: 'POST', path: `/${ROUTE.command}`, body: printJson(body) });
  if (!response.ok) throw new Error(`The server could not ${body.kind} the run: ${await response.text()}`);
  return (await response.json()) as CommandReply;
}

export function planOf({ key, scenario: { server, given, webhooks }, trace }: FiredRun): Plan {
  return {
    id: randomId(),
    key,
    server,
    given,
    webhooks,
    steps: trace ? serverScript(trace) : [],
    events: Object.fromEntries(
      trace?.requests.flatMap(({ index, events }) => (events?.length ? [[index, events]] : [])) ?? [],
    ),
    end: trace?.moves.at(-1)?.now,
  };
}

/** A scenario is untrusted: whatever its paths hold, they reach the server unaltered and nothing else. */
function safePath(path: string, site: URL): string {
  const route = path.slice(1);
  const { pathname, search } = new URL(site.href + route);
  const survives = path.startsWith('/') && !route.startsWith('_') && pathname + search === site.pathname + route;
  return survives ? path : `/${ROUTE.verbatim}?${new URLSearchParams({ path })}`;
}

async function send(transport: Transport, run: string, traced: TracedRequest, signal: AbortSignal): Promise<void> {
  const { method, path, headers: { 'user-agent': agent, ...headers } = {}, body } = traced.request;
  const response = await transport.send({
    method,
    path: safePath(path, transport.site),
    headers: {
      ...headers,
      ...(agent && { [HEADER.agent]: encodeURIComponent(agent) }),
      [HEADER.run]: run,
      [HEADER.request]: String(traced.index),
    },
    body,
    signal,
  });
  if (declineOf(response) === 'unknown-run') throw new ForgottenRun();
  const isWatch = response.headers.has(HEADER.watch);
  // The trace has the watch's events already.
  if (isWatch) await response.body!.cancel().catch(() => {});
  const text = isWatch ? '' : await response.text();
  const expected = traced.unaltered ?? traced.response;
  if (!expected || (response.status === expected.status && text === expected.body)) return;
  throw new Error(
    `The server's answer to ${traced.client}'s ${traced.verb} of ${traced.label} (${response.status}) is not the one in the trace (${expected.status}).`,
  );
}

/**
 * Each client sends a request as soon as it has the answer to its last, so clients' requests are in flight together.
 * Gives how many were sent. If it rejects, some may still be held by the server until the run is stopped.
 */
export async function sendRequests(transport: Transport, plan: Plan, trace: Trace, options: FireOptions) {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(options.signal ? [options.signal] : [])]);
  const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
  const sent = new Map<number, Promise<void>>();
  const lastFinished = new Map<string, Promise<void> | undefined>();
  let answered = 0;

  async function sendAfter(previous: Promise<void> | undefined, traced: TracedRequest) {
    await previous;
    if (signal.aborted) return;
    await send(transport, plan.id, traced, signal).catch((error: unknown) => failed.abort(error));
    if (!signal.aborted) options.onProgress?.(++answered, sent.size);
  }

  for (const step of plan.steps) {
    if (step.kind !== 'step') continue;
    const traced = trace.requests[step.request]!;
    if (!sent.has(step.request)) sent.set(step.request, sendAfter(lastFinished.get(traced.client), traced));
    if (step.last) lastFinished.set(traced.client, sent.get(step.request));
  }
  if (!signal.aborted) await Promise.race([Promise.all(sent.values()), aborted]);
  signal.throwIfAborted();
  return sent.size;
}
