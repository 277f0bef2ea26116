// A log seldom holds the definitions of its custom resources, so loose ones are made up from how they are used.
import { allStored, bootstrap, type KubeObject, listResources, SeedError, seedObjects } from '../../apiserver/index.ts';
import { objectsIn } from '../../client/http.ts';
import { groupBy } from '../../json/group-by.ts';
import { textIn } from '../../json/loose.ts';
import type { AuditEvent } from './events.ts';

interface CustomKind {
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  readonly isNamespaced: boolean;
  readonly versions: readonly string[];
  readonly hasStatus?: boolean;
  readonly hasScale?: boolean;
}

/** A definition that admits anything. */
export function looseDefinition({
  group,
  kind,
  plural,
  isNamespaced,
  versions,
  hasStatus,
  hasScale,
}: CustomKind): KubeObject {
  const subresources = {
    ...(hasStatus && { status: {} }),
    ...(hasScale && { scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } }),
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: {
      name: `${plural}.${group}`,
      ...(/(^|\.)(k8s|kubernetes)\.io$/.test(group) && { annotations: { 'api-approved.kubernetes.io': 'unapproved' } }),
    },
    spec: {
      group,
      scope: isNamespaced ? 'Namespaced' : 'Cluster',
      names: { plural, kind },
      versions: versions.map((name, index) => ({
        name,
        served: true,
        storage: index === 0,
        ...((hasStatus || hasScale) && { subresources }),
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      })),
    },
  };
}

function definitionFor(uses: readonly AuditEvent[]): KubeObject {
  const { group, resource: plural } = uses[0]!.target;
  const shown = uses.flatMap(({ target, sent, answer }) => (target.subresource === 'scale' ? [] : [answer, sent]));
  return looseDefinition({
    group,
    kind: shown.flatMap(objectsIn).find((object) => textIn(object.kind))?.kind ?? plural.replace(/s$/, ''),
    plural,
    isNamespaced: uses.some(({ target }) => target.namespace),
    versions: [...new Set(uses.map(({ target }) => target.version))],
    hasStatus: uses.some(({ target }) => target.subresource === 'status'),
    hasScale: uses.some(({ target }) => target.subresource === 'scale'),
  });
}

export function assumedDefinitions(events: readonly AuditEvent[]): KubeObject[] {
  const empty = bootstrap();
  const builtIn = new Set(listResources(empty).map(({ group }) => group));
  const custom = events.filter(({ target }) => !builtIn.has(target.group));
  const uses = groupBy(custom, ({ target }) => `${target.resource}.${target.group}`);
  const created = events.filter(({ code, hasAnswer }) => code === 201 && hasAnswer).map(({ target }) => target.name);
  return [...uses].flatMap(([name, used]) => {
    if (created.includes(name)) return [];
    try {
      const stored = allStored(seedObjects(empty, [definitionFor(used)]));
      return stored.find(({ ref }) => ref.name === name)?.object ?? [];
    } catch (error) {
      if (error instanceof SeedError) return [];
      throw error;
    }
  });
}
