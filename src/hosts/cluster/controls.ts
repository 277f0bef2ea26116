// The public face of a host.
import { compact } from '../../apiserver/index.ts';
import type { Cluster, Match } from '../types.ts';
import { addWebhook } from './add-webhook.ts';
import { clientOf } from './client.ts';
import { fetchOf } from './fetch.ts';
import type { Host } from './host.ts';
import { checkMatch, checkServed } from './match.ts';
import { ANYTHING, BOOLEAN, checkOptions, COUNT, OptionError } from './options.ts';
import { podControlsOf } from './pods.ts';
import { manifestsOf, seedHost } from './seed.ts';
import { userFrom } from './users.ts';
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
    checkMatch(match);
    // A route may answer for any resource.
    if (routes.isEmpty) checkServed(match, engine.cluster);
    return { ...match };
  }

  return {
    [HOST]: host,
    ...clientOf(host, 'test'),
    ...podControlsOf(host),
    ...workloadControlsOf(host),
    fetch: fetchOf(host),
    seed: (manifests) => seedHost(host, manifestsOf(manifests)),
    as(who, ...rest: unknown[]) {
      if (typeof rest[0] === 'object') throw new OptionError("as takes one argument, such as { user: 'bob' }.");
      if (typeof who === 'string') return clientOf(host, who);
      checkOptions('as', who, { user: ANYTHING });
      const user = userFrom(who.user ?? '')!;
      return clientOf(host, user.username.split(':').at(-1)!, user);
    },
    get requests() {
      return sent.all;
    },
    async waitFor(match, options = {}) {
      checkOptions('waitFor', options, { timeout: COUNT });
      return sent.waitFor(checked(match), host.lifetime, options.timeout);
    },
    route: (path, handler) => routes.add(path, handler),
    webhook: (name, handler, options) => addWebhook(host, name, handler, options),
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
