// The public face of a host.
import { compact } from '../../apiserver/index.ts';
import type { Cluster, Match } from '../types.ts';
import { clientOf } from './client.ts';
import { respond } from './fetch.ts';
import type { Host } from './host.ts';
import { checkMatch } from './match.ts';
import { PLAYGROUND_PORT } from './playground.ts';
import { manifestsOf, seedHost } from './seed.ts';

export function controlsOf(host: Host): Cluster {
  const { engine, interventions } = host;
  function checked(match: Match): Match {
    checkMatch(match, engine.cluster);
    return { ...match };
  }

  return {
    ...clientOf(host, 'test'),
    async fetch(input, init) {
      const request = new Request(typeof input === 'string' ? new URL(input, 'http://kuberace') : input, init);
      const { pathname, search } = new URL(request.url);
      return respond(host, request, pathname + search);
    },
    seed: (manifests) => seedHost(host, manifestsOf(manifests)),
    as: (user) => clientOf(host, user),
    hold: (match) => interventions.hold(checked(match)),
    fail: (match, options) => interventions.fail(checked(match), options),
    delay: (match, ms) => interventions.delay(checked(match), ms),
    deny: (match) => interventions.deny(checked(match)),
    dropWatches: () => host.dropWatches(),
    compact: () => engine.update(compact),
    async link(playgroundUrl = `http://127.0.0.1:${PLAYGROUND_PORT}/`) {
      const { linkTo } = await import('./link.ts');
      return linkTo(host, playgroundUrl);
    },
    stop: host.lifetime.end,
  };
}
