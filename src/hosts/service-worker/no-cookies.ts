// Stands in for tough-cookie, which is nine tenths of msw's weight. The Kubernetes API sets no cookies.

export class MemoryCookieStore {}

export class CookieJar {
  getCookiesSync(): never[] {
    return [];
  }
}

export const Cookie = { fromJSON: () => undefined };
