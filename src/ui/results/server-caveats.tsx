import { useMemo } from 'react';
import { type ClusterState, listResources, type Quirk } from '../../apiserver/index.ts';
import type { Trace } from '../../trace/trace.ts';
import { Callout } from '../controls/callout.tsx';

const QUIRK_EFFECTS: Record<Quirk, string> = {
  'put-errors-2014': 'answers a bad PUT with a 500 from its storage, as Kubernetes did in 2014',
  'create-on-any-update': 'lets a PUT create an object of any kind, a proposal that was never adopted',
  'unchecked-selector-values': 'admits malformed values in label selectors, as Kubernetes 1.20 did',
};

function schemaOnlyKinds(cluster: ClusterState, { requests }: Trace): string[] {
  const used = new Set(requests.map(({ ref }) => `${ref?.group}/${ref?.resource}`));
  const kinds = listResources(cluster)
    .filter(
      ({ group, info, strategy, custom }) =>
        !custom && strategy.checks === 'schema' && used.has(`${group}/${info.name}`),
    )
    .map(({ info }) => info.kind);
  return [...new Set(kinds)];
}

/** Says where the server in a run differs from a real one of today. */
export function ServerCaveats({ cluster, trace }: { cluster: ClusterState; trace: Trace }) {
  const { quirks, concurrency } = cluster.settings;
  const kinds = useMemo(() => schemaOnlyKinds(cluster, trace), [cluster, trace]);
  return (
    <>
      {quirks.map((quirk) => (
        <Callout key={quirk} tone="warn">
          <p>
            <strong>Not today's Kubernetes.</strong> With the quirk <code>{quirk}</code>, this server{' '}
            {QUIRK_EFFECTS[quirk]}.
          </p>
        </Callout>
      ))}
      {concurrency === 'unlocked' && (
        <Callout tone="warn">
          <p>
            <strong>Unlocked is broken on purpose.</strong> Nothing guards the gap between this server's read and its
            store. A real kube-apiserver behaves like Optimistic.
          </p>
        </Callout>
      )}
      {kinds.length > 0 && (
        <Callout tone="accent">
          <p>
            <strong>
              {new Intl.ListFormat('en').format(kinds)} {kinds.length > 1 ? 'get' : 'gets'} schema checks only.
            </strong>{' '}
            Field types and metadata are checked here. A real server may also fill in defaults and refuse more.
          </p>
        </Callout>
      )}
    </>
  );
}
