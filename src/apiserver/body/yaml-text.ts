// YAML as kubectl and the server read it: 1.1's booleans and octals, but no dates and no base 60.
import {
  type Document,
  type DocumentOptions,
  isScalar,
  LineCounter,
  parseAllDocuments,
  type ParseOptions,
  type ScalarTag,
  type SchemaOptions,
  visit,
} from 'yaml';
import { quote } from '../../go/print.ts';
import { separateJsonDocuments } from '../../json/json-stream.ts';
import { isDeeperThan, type Json } from '../../json/json.ts';
import { exactInteger, printJson, readJson } from '../../json/text.ts';
import { MAX_DEPTH } from './json-text.ts';

/** How often aliases may be expanded, which stops a "billion laughs". */
const MAX_ALIASES = 1000;

function scalar(
  name: string,
  identify: (value: unknown) => boolean,
  test: RegExp,
  resolve: ScalarTag['resolve'],
): ScalarTag {
  const stringify: ScalarTag['stringify'] = ({ source, value }) =>
    source && test.test(source) && resolve(source, () => undefined, {}) === value ? source : String(value);
  return { tag: `tag:yaml.org,2002:${name}`, default: true, identify, test, resolve, stringify };
}

function readInteger(text: string): number | bigint {
  const digits = text.replace(/^[-+]|_/g, '').replace(/^0(?=\d)/, '0o');
  return exactInteger(text.startsWith('-') ? -BigInt(digits) : BigInt(digits));
}

/** Options for the `yaml` library, for reading and for writing. */
export const KUBERNETES_YAML: ParseOptions & DocumentOptions & SchemaOptions = {
  schema: 'failsafe',
  merge: true,
  resolveKnownTags: false,
  logLevel: 'error',
  customTags: [
    scalar(
      'null',
      (value) => value == null,
      /^(~|null|Null|NULL)?$/,
      () => null,
    ),
    scalar(
      'bool',
      (value) => typeof value === 'boolean',
      /^([yYnN]|[yY]es|YES|[nN]o|NO|[tT]rue|TRUE|[fF]alse|FALSE|[oO]n|ON|[oO]ff|OFF)$/,
      (text) => /^(y|t|on)/i.test(text),
    ),
    scalar(
      'int',
      (value) => typeof value === 'bigint' || Number.isInteger(value),
      /^[-+]?(0[xX]_*[\da-fA-F][\da-fA-F_]*|0[bB]_*[01][01_]*|0[oO]_*[0-7][0-7_]*|0[0-7_]*|[1-9][\d_]*)$/,
      readInteger,
    ),
    scalar(
      'float',
      (value) => typeof value === 'number',
      /^[-+]?(\.\d+|\d[\d_]*(\.[\d_]*)?)([eE][-+]?\d{1,2})?$/,
      (text) => Number(text.replaceAll('_', '')),
    ),
  ],
};

export class YamlSyntaxError extends Error {}

export interface ParsedYaml {
  readonly value: Json;
  /** Go's complaint about each repeated key. The last value wins. */
  readonly duplicates: readonly string[];
}

function duplicatesIn(document: Document, lines: LineCounter): string[] {
  const found: [offset: number, key: string][] = [];
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) found.push([key.range?.[0] ?? 0, String(key.value)]);
        seen.add(key.value);
      }
    },
  });
  return found
    .sort(([a], [b]) => a - b)
    .map(([offset, key]) => `line ${lines.linePos(offset).line}: key ${quote(key)} already set in map`);
}

function valueOf(document: Document): Json {
  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    if (isDeeperThan(MAX_DEPTH, value)) throw new Error(`exceeded max depth of ${MAX_DEPTH}`);
    // Aliases leave one object in several places, and this gives each its own.
    return readJson(printJson(value ?? null));
  } catch (error) {
    throw new YamlSyntaxError(`yaml: ${(error as Error).message}`);
  }
}

/** Every document of a text. Throws a `YamlSyntaxError` that names the line. */
export function parseYaml(text: string): ParsedYaml[] {
  const lineCounter = new LineCounter();
  const options = { ...KUBERNETES_YAML, lineCounter, uniqueKeys: false, prettyErrors: false };
  return parseAllDocuments(text, options).map((document) => {
    const [error] = document.errors;
    if (error) throw new YamlSyntaxError(`yaml: line ${lineCounter.linePos(error.pos[0]).line}: ${error.message}`);
    return { value: valueOf(document), duplicates: duplicatesIn(document, lineCounter) };
  });
}

/** The documents of a manifest file, without the empty ones. JSON objects need no `---` between them. */
export const parseYamlDocuments = (text: string): Json[] =>
  parseYaml(separateJsonDocuments(text)).flatMap(({ value }) => (value === null ? [] : [value]));
