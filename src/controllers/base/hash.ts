import { isObject, type Json, sortedKeys } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';

/** A copy with every object's keys in order. */
export function inKeyOrder(value: unknown): Json {
  if (Array.isArray(value)) return value.map(inKeyOrder);
  if (!isObject(value)) return value as Json;
  return Object.fromEntries(sortedKeys(value).map((key) => [key, inKeyOrder(value[key])]));
}

/** 32 bits of FNV-1a over plain data. The order of its keys makes no difference. */
export function hashOf(value: unknown): number {
  const text = typeof value === 'string' ? value : printJson(inKeyOrder(value));
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** Looks like a real `pod-template-hash`. It cannot equal one, which is a hash of Go's own structures. */
export const templateHash = (template: unknown, collisions = 0) =>
  String(hashOf([template, collisions])).replace(/\d/g, (digit) => '456789bcdf'.charAt(Number(digit)));

/** `name-hash`, within the longest name that there can be. */
export const hashedName = (name: string, hash: string) => `${name.slice(0, 252 - hash.length)}-${hash}`;
