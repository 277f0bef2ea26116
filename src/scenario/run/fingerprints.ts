// Plain data as a shape and the tokens in it. A token is a value whose identity matters, but not what it is: a version,
// a time, a uid or the name of a copy. Equal shapes get one number and different shapes never do: no hash can collide.
import { printJson } from '../../json/text.ts';
import { UID } from './distinctions.ts';

/** The kind of a token is its remainder by `KINDS`. */
export const TOKEN = { version: 0, time: 1, uid: 2, name: 3 } as const;
const KINDS = 4;

export const tokenOf = (kind: keyof typeof TOKEN, value: number) => value * KINDS + TOKEN[kind];
export const isTime = (token: number) => token % KINDS === TOKEN.time;

export interface Fingerprint {
  readonly shape: number;
  /** In the order in which they stand in the value, with repeats. */
  readonly tokens: readonly number[];
}

/** What is a token. Whatever was there at the start is the same in every order, and stays part of the shape. */
export interface Tokens {
  /** Absent if versions and uids are not tokens. */
  readonly start?: { readonly revision: number; readonly uids: ReadonlySet<string | undefined> };
  readonly timesFrom: number;
  /** If not, the field `generation` is left out. */
  readonly hasGenerations: boolean;
  /** The ids of the interchangeable copies, by name. */
  readonly copies: ReadonlyMap<string, number>;
}

const NONE: readonly number[] = [];
const WHOLE_SECOND = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.0+)?Z$/;

export class Fingerprints {
  /** How much text it holds, as a measure of its memory. */
  characters = 0;
  private readonly rules: Tokens;
  private readonly shapes = new Map<string, number>();
  private readonly strings = new Map<string, Fingerprint>();
  /** Values are immutable and mostly shared between worlds, so few have to be read twice. */
  private readonly objects = new WeakMap<object, Fingerprint>();

  constructor(rules: Tokens) {
    this.rules = rules;
  }

  numberOf(text: string): number {
    let shape = this.shapes.get(text);
    if (shape === undefined) {
      shape = this.shapes.size;
      this.shapes.set(text, shape);
      this.characters += 50 + text.length;
    }
    return shape;
  }

  private readString(text: string): Fingerprint {
    const { start, timesFrom } = this.rules;
    if (WHOLE_SECOND.test(text) && Date.parse(text) >= timesFrom)
      return { shape: this.numberOf(`time ${text.length}`), tokens: [tokenOf('time', Date.parse(text))] };
    const tokens: number[] = [];
    const parts = [text];
    for (const uid of (start && text.match(UID)) ?? []) {
      if (start?.uids.has(uid)) continue;
      const rest = parts.pop() ?? '';
      parts.push(rest.slice(0, rest.indexOf(uid)), rest.slice(rest.indexOf(uid) + uid.length));
      tokens.push(tokenOf('uid', this.numberOf(`"${uid}`)));
    }
    return tokens.length > 0
      ? { shape: this.numberOf(`uids ${printJson(parts)}`), tokens }
      : { shape: this.numberOf(`"${text}`), tokens: NONE };
  }

  private ofString(text: string): Fingerprint {
    let print = this.strings.get(text);
    if (!print) {
      print = this.readString(text);
      this.strings.set(text, print);
    }
    return print;
  }

  private tokenIn(key: string, text: string): number | undefined {
    const { start, copies } = this.rules;
    if (key === 'resourceVersion')
      return start && Number(text) > start.revision ? tokenOf('version', Number(text)) : undefined;
    const id = key === 'manager' ? copies.get(text) : undefined;
    return id === undefined ? undefined : tokenOf('name', id);
  }

  /** Adds the value's tokens to the list. */
  private spell(key: string, value: unknown, tokens: number[]): string {
    const isText = typeof value === 'string';
    if (!isText && (typeof value !== 'object' || value === null)) return `=${String(value)}`;
    const token = isText ? this.tokenIn(key, value) : undefined;
    if (token !== undefined) {
      tokens.push(token);
      return '?';
    }
    if (Array.isArray(value) && value.length === 0) return '[]';
    const print = isText ? this.ofString(value) : this.of(value);
    for (const inner of print.tokens) tokens.push(inner);
    return String(print.shape);
  }

  private read(value: object): Fingerprint {
    const tokens: number[] = [];
    const parts: string[] = [];
    if (Array.isArray(value)) for (const item of value) parts.push(this.spell('', item, tokens));
    else {
      const fields = value as Record<string, unknown>;
      // Versions are tokens only if nothing looks at the version of a list.
      const isList =
        this.rules.start && Array.isArray(fields.items) && !(fields.metadata as { name?: string } | undefined)?.name;
      parts.push('{');
      for (const key of Object.keys(fields)) {
        const isLeftOut = (isList && key === 'metadata') || (key === 'generation' && !this.rules.hasGenerations);
        if (isLeftOut || fields[key] === undefined) continue;
        parts.push(this.spell('', key, tokens), this.spell(key, fields[key], tokens));
      }
    }
    return { shape: this.numberOf(parts.join()), tokens: tokens.length > 0 ? tokens : NONE };
  }

  of(value: object): Fingerprint {
    let print = this.objects.get(value);
    if (!print) {
      print = this.read(value);
      this.objects.set(value, print);
    }
    return print;
  }

  /** For a value that was put together for the occasion, and is not worth remembering. */
  ofNew(value: object): Fingerprint {
    return this.read(value);
  }
}
