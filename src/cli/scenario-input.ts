import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { CONCURRENCY_POLICIES } from '../apiserver/index.ts';
import { separateJsonDocuments } from '../json/json-stream.ts';
import type { ParseOptions } from '../scenario/format/parse.ts';
import { decodeLink, isLink, type Link, parseScenario, type Scenario } from '../scenario/index.ts';
import { decodeFile } from '../text/decode.ts';
import { ScenarioError } from '../text/error.ts';
import { printable } from '../text/wording.ts';
import { isAuditLog } from '../trace/audit/detect.ts';
import { UsageError } from './usage-error.ts';

/** The flags of every command that takes a scenario. */
export const SCENARIO_FLAGS = {
  concurrency: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

export const orderFrom = (text: string | undefined) => text?.split(',').flatMap((entry) => entry.trim() || []);

async function readText(file: string): Promise<string> {
  try {
    return separateJsonDocuments(decodeFile(await (file === '-' ? buffer(process.stdin) : readFile(file))));
  } catch (error) {
    throw new UsageError(`cannot read ${file}: ${(error as Error).message}`);
  }
}

/** Takes a file's name, `-` for standard input, or a link. A mistake that `read` finds is told with the file's name. */
export async function readInput<T>(fileOrLink: string, read: (input: Link) => T): Promise<T> {
  const fromLink = isLink(fileOrLink);
  try {
    const input = fromLink ? decodeLink(fileOrLink) : { source: await readText(fileOrLink) };
    if (!fromLink && isAuditLog({ name: '', text: input.source }))
      throw new ScenarioError(
        'This is an audit log. Run `kuberace`, drop it on the page, and save a stretch as a scenario.',
      );
    return read(input);
  } catch (error) {
    if (error instanceof ScenarioError)
      throw new UsageError(fromLink ? error.message : `${fileOrLink}: ${error.message}`);
    throw error;
  }
}

/** A link's order replaces the scenario's own. */
const readScenario = (fileOrLink: string, options?: ParseOptions) =>
  readInput(fileOrLink, ({ source, order }): Scenario => {
    const scenario = parseScenario(source, options);
    return order ? { ...scenario, order } : scenario;
  });

/** The scenario that a command's one argument names, under another policy if one is asked for. */
export async function scenarioFrom(
  positionals: readonly string[],
  policy: string | undefined,
  options?: ParseOptions,
): Promise<Scenario> {
  const [input, extra] = positionals;
  if (input === undefined || extra !== undefined) throw new UsageError('give one scenario: a file or a link.');
  const concurrency = CONCURRENCY_POLICIES.find((known) => known === policy);
  if (policy !== undefined && !concurrency)
    throw new UsageError(`--concurrency must be one of ${CONCURRENCY_POLICIES.join(', ')}.`);
  const scenario = await readScenario(input, options);
  if (!concurrency) return scenario;
  return {
    ...scenario,
    server: { ...scenario.server, concurrency },
    stated: { ...scenario.stated, concurrency: true },
  };
}

export function wholeNumber(flag: string, text: string | undefined, least: number, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`${flag} must be a whole number from ${least} to ${most}.`);
}

/** For a command whose own report has no place for them. */
export function printWarnings(...scenarios: readonly Scenario[]): void {
  const messages = scenarios.flatMap(({ warnings }) => warnings.map(({ message }) => message));
  for (const message of new Set(messages)) console.error(`Note: ${printable(message)}`);
}
