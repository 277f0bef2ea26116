// Uids and generated names look random, but follow from the seed and the revision, so that a run can be repeated.

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** Each call gives a whole number below its limit. Two lanes of 32 bits keep different revisions apart. */
export function randomSequence(seed: number, revision: number, salt: string): (limit: number) => number {
  let salted = mix(seed);
  for (let i = 0; i < salt.length; i++) salted = Math.imul(salted, 31) + salt.charCodeAt(i);
  const revised = mix(revision);
  return (limit) => mix(mix(++salted) ^ revised) % limit;
}

const BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function uidFrom(random: (limit: number) => number): string {
  function hex(digits: number): string {
    const value = random(16 ** digits);
    let text = '';
    for (let shift = 0; shift < 4 * digits; shift += 8) text = BYTES[(value >>> shift) & 255] + text;
    return text.slice(-digits);
  }
  return `${hex(8)}-${hex(4)}-4${hex(3)}-${'89ab'[random(4)]}${hex(3)}-${hex(4)}${hex(8)}`;
}

/** No vowels, and no digits that pass for them, so that no word turns up. */
const NAME_CHARACTERS = 'bcdfghjklmnpqrstvwxz2456789';
const MAX_PREFIX = 58;

export function generatedName(prefix: string, random: (limit: number) => number): string {
  const suffix = Array.from({ length: 5 }, () => NAME_CHARACTERS.charAt(random(NAME_CHARACTERS.length)));
  return prefix.slice(0, MAX_PREFIX) + suffix.join('');
}
