// Playwright intercepts page by page. It misses shared workers and redirects, and a page that closes lets go of the
// requests that it held. In Chromium, this intercepts once more for the whole browser, just before the network.
import type { Browser, CDPSession } from '@playwright/test';
import { readJson } from '../../json/text.ts';
import { Lifetime } from '../streams/lifetime.ts';
import { reportBlocked, reportEscapedSocket } from './escapes.ts';
import type { BrowserAnswer, BrowserRequest, Mount } from './mount.ts';

/** The mounts that take a URL, of all the browser's contexts. */
type MountsFor = (url: string) => Mount[];

/** The parts of the protocol's `Fetch.requestPaused` that matter here. */
interface Paused {
  requestId: string;
  /** For a worker's request, the worker's id. */
  frameId: string;
  redirectedRequestId?: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

/** Every path of the API holds one of these. */
const PATTERNS = ['/api', '/openapi', '/version', '/healthz', '/livez', '/readyz'].map((part) => ({
  urlPattern: `*${part}*`,
}));
const PAGELESS = ['shared_worker', 'service_worker'];

function requestOf({ request: { url, method, headers, postDataEntries } }: Paused): BrowserRequest {
  const body = postDataEntries && Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
  return { url, method, headers: Object.fromEntries(new Headers(headers)), body };
}

/** As Playwright does for its own routes, this lets any origin in. */
const corsHeaders = ({ headers }: BrowserRequest) => ({
  'access-control-allow-origin': headers.origin ?? '*',
  'access-control-allow-credentials': 'true',
  'access-control-allow-methods': headers['access-control-request-method'] ?? '',
  'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
});

/** Gives nothing for a request that must fail. */
async function answerFor(paused: Paused, mounts: Mount[], isFromWorker: boolean): Promise<BrowserAnswer | undefined> {
  const live = mounts.filter(({ host }) => !host.lifetime.ended);
  const [mount] = live;
  // Any other is from a page that is going away.
  if (!mount || !(isFromWorker || paused.redirectedRequestId)) return undefined;
  const request = requestOf(paused);
  if (live.some((other) => !other.isLike(mount))) {
    const why = 'it came from a shared worker or a redirect, and several users or clusters are attached at its prefix';
    reportBlocked(request.url, why);
    return undefined;
  }
  const isPreflight = request.method === 'OPTIONS';
  const answer = isPreflight
    ? { status: 204, headers: {}, body: Buffer.of() }
    : await mount.answer(request, new Lifetime());
  return answer && { ...answer, headers: { ...corsHeaders(request), ...answer.headers } };
}

async function conclude(session: CDPSession, requestId: string, answer: BrowserAnswer | undefined): Promise<unknown> {
  if (!answer) return session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
  const responseHeaders = Object.entries(answer.headers).map(([name, value]) => ({ name, value }));
  const body = answer.body.toString('base64');
  return session.send('Fetch.fulfillRequest', { requestId, responseCode: answer.status, responseHeaders, body });
}

/** Nothing can intercept a WebSocket, but a worker that belongs to no page can be asked to report its own. */
async function watchWorkers(session: CDPSession, mountsFor: MountsFor): Promise<ReadonlySet<string>> {
  const workers = new Set<string>();
  async function observe(targetId: string): Promise<void> {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
    await session.send('Target.sendMessageToTarget', { sessionId, message: '{"id":1,"method":"Network.enable"}' });
  }
  session.on('Target.targetCreated', ({ targetInfo: { targetId } }) => {
    workers.add(targetId);
    // The worker may be gone already.
    observe(targetId).catch(() => {});
  });
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { method, params } = readJson(message) as { method?: string; params: { url: string } };
    if (method === 'Network.webSocketCreated' && mountsFor(params.url).length > 0) reportEscapedSocket(params.url);
  });
  await session.send('Target.setDiscoverTargets', { discover: true, filter: PAGELESS.map((type) => ({ type })) });
  return workers;
}

/** It lasts as long as the browser. */
export async function installBackstop(browser: Browser, mountsFor: MountsFor): Promise<void> {
  if (browser.browserType().name() !== 'chromium') return;
  const session = await browser.newBrowserCDPSession();
  const workers = await watchWorkers(session, mountsFor);

  async function intercept(paused: Paused): Promise<unknown> {
    const { requestId, frameId, request } = paused;
    const mounts = mountsFor(request.url);
    if (mounts.length === 0) return session.send('Fetch.continueRequest', { requestId });
    return conclude(session, requestId, await answerFor(paused, mounts, workers.has(frameId)));
  }
  // A request whose sender has gone can no longer be answered.
  session.on('Fetch.requestPaused', (paused) => void intercept(paused).catch(() => {}));
  await session.send('Fetch.enable', { patterns: PATTERNS });
}
