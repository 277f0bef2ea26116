// A scenario and an order as a URL fragment: `v1.`, then zlib-compressed JSON in base 32. Letters and digits are the
// only characters that no chat app trims from the end of a link and no Markdown reads as emphasis.
import { base32nopad } from '@scure/base';
import { strFromU8, strToU8, Unzlib, zlibSync } from 'fflate';
import { isObject } from '../../json/json.ts';
import { printJson, readJson } from '../../json/text.ts';
import { ScenarioError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';

export interface Link {
  readonly source: string;
  readonly order?: readonly string[];
}

/** A page's name may come first, as in `#/embed/v1.`. */
const LINK = /(?:^|#|%23)(?:\/[a-z]+\/)?v(\d+)\.([a-z\d]*)/i;
const CHECKSUM_BYTES = 4;
/** Deflate expands at most about a thousandfold, so a bomb is noticed within a megabyte of the limit. */
const CHUNK_BYTES = 1024;

const tooLarge = () => new ScenarioError('This scenario is too large for a link. Share it as a file.');

export function encodeLink({ source, order }: Link): string {
  const bytes = strToU8(printJson({ source, order }));
  if (bytes.length > LIMITS.sourceLength) throw tooLarge();
  const fragment = `v1.${base32nopad.encode(zlibSync(bytes, { level: 9 })).toLowerCase()}`;
  if (fragment.length > LIMITS.linkLength) throw tooLarge();
  return fragment;
}

/** Whether a text is a URL or a fragment that holds a scenario, rather than a file's name or its contents. */
export const isLink = (text: string) => /^\s*(?:\S*(?:#|%23)(?:\/[a-z]+\/)?v\d+\.|v\d+\.[a-z\d]{16})/i.test(text);

function inflate(packed: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const stream = new Unzlib((chunk) => {
    chunks.push(chunk);
    length += chunk.length;
  });
  for (let at = 0; at < packed.length; at += CHUNK_BYTES) {
    stream.push(packed.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= packed.length);
    if (length > LIMITS.sourceLength)
      throw new ScenarioError(`This link unpacks to more than ${LIMITS.sourceLength} bytes.`);
  }
  const bytes = new Uint8Array(length);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

/** The library writes zlib's checksum but never reads it, and one changed letter can unpack to another scenario. */
function isIntact(packed: Uint8Array, bytes: Uint8Array): boolean {
  const checksum = (stream: Uint8Array) => stream.subarray(-CHECKSUM_BYTES).join();
  return checksum(zlibSync(bytes, { level: 0 })) === checksum(packed);
}

function unpack(payload: string): unknown {
  try {
    const packed = base32nopad.decode(payload.toUpperCase());
    const bytes = inflate(packed);
    return isIntact(packed, bytes) ? readJson(strFromU8(bytes)) : undefined;
  } catch (error) {
    if (error instanceof ScenarioError) throw error;
    return undefined;
  }
}

/** Takes a URL or its fragment, with any line breaks or punctuation that it picked up on the way. */
export function decodeLink(text: string): { source: string; order?: string[] } {
  const [, version, payload = ''] = LINK.exec(text.trim().replace(/[\r\n]\s*/g, '')) ?? [];
  if (!version)
    throw new ScenarioError('This link holds no scenario: it should end in #v1. and a run of letters and digits.');
  if (version !== '1') throw new ScenarioError(`This link has version ${version}, and this kuberace reads version 1.`);
  if (payload.length > LIMITS.linkLength) throw new ScenarioError(`A link may have ${LIMITS.linkLength} characters.`);
  const link = unpack(payload);
  const { source, order } = isObject(link) ? link : {};
  if (typeof source === 'string' && order === undefined) return { source };
  if (typeof source === 'string' && Array.isArray(order) && order.every((entry) => typeof entry === 'string')) {
    return { source, order };
  }
  throw new ScenarioError('This link is cut off or damaged. Copy the whole of it again.');
}
