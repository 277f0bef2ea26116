// Most JSON has nothing in it that Go would notice, so the engine's own parser can read it.
import type { Json } from '../../json/json.ts';

const QUOTE = 0x22;
const ZERO = 0x30;
const NINE = 0x39;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
/** A number holds any integer of 15 digits exactly. */
const MAX_DIGITS = 15;

/** Where the string that opens here closes. */
function endOfString(text: string, opening: number): number {
  let at = opening + 1;
  while (text.charCodeAt(at) !== QUOTE) at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
  return at;
}

/** How many keys valid JSON text has, or `NaN` if it has a number that is not a modest integer. */
function keysWritten(text: string): number {
  let keys = 0;
  for (let at = 0, digits = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      at = endOfString(text, at);
    } else if (code === COLON) keys++;
    else if (digits > 0 && (digits > MAX_DIGITS || '.eE'.includes(text[at]!))) return NaN;
    digits = code >= ZERO && code <= NINE ? digits + 1 : 0;
  }
  return keys;
}

/** How many keys a value has, or `NaN` if it is too deep. */
function keysHeld(value: Json | undefined, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth === 0) return NaN;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += keysHeld(item, depth - 1);
  else for (const key in value) keys += 1 + keysHeld(value[key], depth - 1);
  return keys;
}

/** Gives nothing for text that is malformed or too deep, repeats a key, or has a fraction or an exponent. */
export function parsePlain(text: string, maxDepth: number): Json | undefined {
  let value: Json;
  try {
    // oxlint-disable-next-line no-restricted-properties -- A long number is noticed below.
    value = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  return keysWritten(text) === keysHeld(value, maxDepth) ? value : undefined;
}
