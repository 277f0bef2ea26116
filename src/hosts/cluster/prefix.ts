/** The paths that the server owns. An app's own `/api/login` is not among them. */
const API_PATH = String.raw`/(?:(?:api|version|healthz|livez|readyz)/?(?:\?.*)?|(?:api/v1|apis|openapi/v[23])(?:[/?].*)?)$`;

/** As a pattern that matches just this text. */
export const literal = (text: string) => text.replace(/[^\w/]/g, '\\$&');

/** The URLs, for HTTP and WebSocket, of the API behind a prefix: a path on any origin, or a whole URL. */
export class ApiPrefix {
  readonly pattern: RegExp;
  readonly #path: string;

  constructor(prefix: string) {
    const { host, pathname } = new URL(prefix, 'http://any');
    this.#path = pathname.replace(/\/$/, '');
    const origin = URL.canParse(prefix) ? literal(host) : '[^/]+';
    this.pattern = new RegExp(`^(?:http|ws)s?://${origin}${literal(this.#path)}${API_PATH}`);
  }

  /** The path and query that the server sees for a URL that matches. */
  strip(url: string | URL): string {
    const { pathname, search } = new URL(url);
    return pathname.slice(this.#path.length) + search;
  }
}
