// The public face of a host.
import { compact } from '../../apiserver/index.ts';
import type { Cluster, Match } from '../types.ts';
import { clientOf } from './client.ts';
import { respond } from './fetch.ts';
import type { Host } from './host.ts';
import { checkMatch } from './match.ts';
import { BOOLEAN, checkOptions, COUNT, OptionError } from './options.ts';
import { podControlsOf } from './pods.ts';
import { manifestsOf, seedHost } from './seed.ts';
import { workloadControlsOf } from './workload-controls.ts';

/** An adapter finds a cluster's host under this key, which survives a spread. */
const HOST = Symbol('host');

export function hostOf(cluster: Cluster): Host {
  const host = (cluster as { [HOST]?: Host } | undefined)?.[HOST];
  if (!host) throw new OptionError('This is not a cluster. Make one with createCluster().');
  return host;
}

export function controlsOf(host: Host): Cluster & { [HOST]: Host } {
  const { engine, holds, interventions, routes, sent } = host;
  function checked(match: Match): Match {
    checkMatch(match, engine.cluster);
    return { ...match };
  }

  return {
    [HOST]: host,
    ...clientOf(host, 'test'),
    ...podControlsOf(host),
    ...workloadControlsOf(host),
    async fetch(input, init) {
      const request = new Request(typeof input === 'string' ? new URL(input, 'http://kuberace') : input, init);
      const { pathname, search } = new URL(request.url);
      return respond(host, request, pathname + search);
    },
    seed: (manifests) => seedHost(host, manifestsOf(manifests)),
    as: (user) => clientOf(host, user),
    get requests() {
      return sent.all;
    },
    async waitFor(match, options = {}) {
      checkOptions('waitFor', options, { timeout: COUNT });
      return sent.waitFor(checked(match), host.lifetime, options.timeout);
    },
    route: (path, handler) => routes.add(path, handler),
    hold: (match) => holds.holdRequest(checked(match)),
    holdEvents(match) {
      const hold = checked(match);
      if (![hold.verb ?? 'watch'].flat().includes('watch'))
        throw new OptionError('The only verb of an event is watch.');
      return holds.holdEvents(hold);
    },
    fail: (match, options) => interventions.fail(checked(match), options),
    delay: (match, ms) => interventions.delay(checked(match), ms),
    deny: (match) => interventions.deny(checked(match)),
    dropWatches: () => host.dropWatches(),
    compact: () => engine.update(compact),
    async link(playgroundUrl, options = {}) {
      checkOptions('link', options, { keepSecrets: BOOLEAN });
      const { linkTo } = await import('./link.ts');
      return linkTo(host, playgroundUrl, options);
    },
    stop: host.lifetime.end,
  };
}
