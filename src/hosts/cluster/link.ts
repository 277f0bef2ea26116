import { encodeLink } from '../../scenario/link/link.ts';
import { toScenario } from '../../scenario/recording/to-scenario.ts';
import { placed } from '../../trace/recording.ts';
import type { Host } from './host.ts';

/** A link that opens the requests so far, as a scenario, in the playground at `url`. */
export function linkTo({ engine, log }: Host, url: string): string {
  const { concurrency } = engine.cluster.settings;
  const recording = { concurrency, objects: placed(log.given), exchanges: log.exchanges };
  const { source } = toScenario(recording, 'Requests recorded in a test');
  return new URL(`#${encodeLink({ source })}`, url).href;
}
