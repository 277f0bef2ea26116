// Gets a request to this tab's server, wherever it runs. A request may arrive twice; the server applies it once.
import type { ApiRequest } from '../../apiserver/index.ts';
import { type Decline, HEADER, type OfflineReply, type Report, ROUTE } from '../service-worker/protocol.ts';
import { claimTabId } from './ids.ts';
import { pause, RELEASE, startWorker } from './start-worker.ts';

export interface HostStatus {
  readonly where: 'connecting' | 'worker' | 'page';
  /** Why the server runs in the page. */
  readonly reason?: string;
  readonly storageTrouble?: string;
  readonly offlineReady?: boolean;
}

/** Its path starts from the site's root. */
export type Outgoing = ApiRequest & { readonly signal?: AbortSignal };

const REASONS = {
  unavailable: 'Service workers are unavailable here, so the same server runs in this page.',
  slow: 'The service worker did not answer in time, so the same server runs in this page.',
  'other-release': 'A new version of kuberace is out. Until you reload, this tab runs its server in the page.',
  storage: 'The service worker cannot work without storage, so the same server runs in this page.',
};
const NO_JOURNAL = 'Browser storage is full or blocked: requests made from the console will not survive a reload.';
const NO_CACHE = 'Browser storage is full or blocked: the playground will not work offline.';

/** The pauses before each new attempt to reach a worker that was stopped. */
const RETRY_MS = [0, 10, 50, 100, 200, 400, 800, 1600];

export const declineOf = (response: Response) => response.headers.get(HEADER.declined) as Decline | null;

export class Transport {
  readonly site = new URL('./', document.baseURI);
  status: HostStatus = { where: 'connecting' };

  readonly #tab = claimTabId();
  readonly #fetch = fetch.bind(globalThis);
  readonly #onStatus: (status: HostStatus) => void;
  readonly #onReport: (report: Report) => void;
  readonly #connected: Promise<void>;
  /** Takes back what the worker still holds, once the server has moved to the page. */
  readonly #leftWorker = new AbortController();
  #pageServer: Promise<(request: Request) => Promise<Response>> | undefined;

  constructor(onStatus: (status: HostStatus) => void, onReport: (report: Report) => void) {
    this.#onStatus = onStatus;
    this.#onReport = onReport;
    this.#connected = startWorker(() => this.#moveToPage('other-release')).then((result) => {
      if (result !== 'ready') return this.#moveToPage(result);
      navigator.serviceWorker.onmessage = ({ data }) => onReport(data as Report);
      this.#announce({ where: 'worker' });
    });
  }

  async send(outgoing: Outgoing): Promise<Response> {
    await this.#connected;
    for (const delay of RETRY_MS) {
      if (this.status.where === 'page') break;
      const response = await this.#tryWorker(outgoing);
      const decline = response && declineOf(response);
      if (decline === 'other-release' || decline === 'storage') this.#moveToPage(decline);
      else if (response) return response;
      else await pause(delay);
    }
    this.#moveToPage('slow');
    return this.#askPage(outgoing);
  }

  /** Has the worker download the rest of the site. If that fails for want of a network, the next visit tries again. */
  async keepOffline(): Promise<void> {
    await this.#connected;
    if (this.status.where !== 'worker') return;
    const response = await this.#tryWorker({ method: 'POST', path: `/${ROUTE.offline}` });
    const { result } = response?.ok ? ((await response.json()) as OfflineReply) : { result: undefined };
    if (result === 'ready') this.#announce({ offlineReady: true });
    if (result === 'no-storage') this.#announce({ storageTrouble: this.status.storageTrouble ?? NO_CACHE });
  }

  /** Undefined if the worker gave no whole answer. */
  async #tryWorker(outgoing: Outgoing): Promise<Response | undefined> {
    // From a page that no worker controls, the request would go out to the network.
    if (!navigator.serviceWorker.controller) return undefined;
    const signal = AbortSignal.any([this.#leftWorker.signal, ...(outgoing.signal ? [outgoing.signal] : [])]);
    const request = this.#request(outgoing);
    try {
      const response = await this.#fetch(request, { signal });
      if (!response.headers.has(HEADER.release)) return undefined;
      // A worker can be stopped between the headers and the body. The copy outlives `signal`.
      return response.headers.has(HEADER.watch) ? response : new Response(await response.blob(), response);
    } catch {
      outgoing.signal?.throwIfAborted();
      return undefined;
    }
  }

  async #askPage(outgoing: Outgoing): Promise<Response> {
    this.#pageServer ??= import('./page-server.ts').then(({ pageServer }) =>
      pageServer({
        tab: this.#tab,
        site: this.site,
        onReport: this.#onReport,
        onStorageTrouble: () => this.#announce({ storageTrouble: NO_JOURNAL }),
      }),
    );
    const server = await this.#pageServer;
    outgoing.signal?.throwIfAborted();
    return server(this.#request(outgoing));
  }

  #request({ method, path, headers, body }: Outgoing): Request {
    return new Request(this.site.href + path.slice(1), {
      method,
      // Text would be given a content type.
      body: body?.length ? new Blob([body as BlobPart]) : undefined,
      headers: { ...headers, [HEADER.tab]: this.#tab, [HEADER.release]: RELEASE },
    });
  }

  #moveToPage(why: keyof typeof REASONS): void {
    if (this.status.where === 'page') return;
    this.#announce({ where: 'page', reason: REASONS[why], ...(why === 'storage' && { storageTrouble: NO_JOURNAL }) });
    this.#leftWorker.abort();
  }

  #announce(change: Partial<HostStatus>): void {
    this.status = { ...this.status, ...change };
    this.#onStatus(this.status);
  }
}
