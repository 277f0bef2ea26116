import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';

/** A file's text: UTF-8, or the UTF-16 that its byte-order mark announces. Throws rather than garble a byte. */
export function decodeFile(bytes: Uint8Array): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`It is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`);
  }
}
