import { encodeLink } from '../../scenario/link/link.ts';
import { type SaveOptions, toScenario } from '../../scenario/recording/to-scenario.ts';
import { withLanes } from '../../trace/lanes.ts';
import { placed } from '../../trace/recording.ts';
import type { Host } from './host.ts';
import { PLAYGROUND_PORT } from './playground.ts';

/** The requests so far, as the text of a scenario with their order. */
export function scenarioOf({ engine, log }: Host, options?: SaveOptions): string {
  const { concurrency } = engine.cluster.settings;
  const recording = { concurrency, objects: placed(log.given), exchanges: withLanes(log.exchanges) };
  return toScenario(recording, 'Requests recorded in a test', options).source;
}

/** A link that opens a scenario in the playground at `url`. */
export const linkToScenario = (source: string, url = `http://127.0.0.1:${PLAYGROUND_PORT}/`) =>
  new URL(`#${encodeLink({ source })}`, url).href;

export const linkTo = (host: Host, url?: string, options?: SaveOptions) =>
  linkToScenario(scenarioOf(host, options), url);
