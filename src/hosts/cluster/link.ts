import { encodeLink } from '../../scenario/link/link.ts';
import { type SaveOptions, toScenario } from '../../scenario/recording/to-scenario.ts';
import { withLanes } from '../../trace/lanes.ts';
import { placed, type Recording } from '../../trace/recording.ts';
import type { Host } from './host.ts';
import { PLAYGROUND_PORT } from './playground.ts';

export function recordingOf({ engine, log }: Host): Recording {
  const { concurrency } = engine.cluster.settings;
  return { concurrency, objects: placed(log.given), exchanges: log.exchanges };
}

/** The requests so far, as the text of a scenario with their order. */
export function scenarioOf(host: Host, options?: SaveOptions): string {
  const recording = recordingOf(host);
  return toScenario({ ...recording, exchanges: withLanes(recording.exchanges) }, 'Requests recorded in a test', options)
    .source;
}

/** A link that opens a scenario in the playground at `url`. */
export const linkToScenario = (source: string, url = `http://127.0.0.1:${PLAYGROUND_PORT}/`) =>
  new URL(`#${encodeLink({ source })}`, url).href;

export const linkTo = (host: Host, url?: string, options?: SaveOptions) =>
  linkToScenario(scenarioOf(host, options), url);
