// The real server runs controllers for definitions inside itself. Their work is done here, at once, after each change.
import { equal } from '../../json/json.ts';
import { definitionRef, type KubeObject, timestamp } from '../object.ts';
import { readOwners, writeOwners } from '../ownership/managers.ts';
import { trackUpdate } from '../ownership/track.ts';
import { structNamed } from '../schema/built-in.ts';
import { decode } from '../schema/decode.ts';
import { type ClusterState, getObject, listStored, putObject, removeObject } from '../store/cluster.ts';
import type { Change } from '../store/history.ts';
import { approvalCondition } from './approval.ts';
import { CLEANUP_FINALIZER, type Condition, condition, isTrue, withCondition } from './conditions.ts';
import { acceptNames } from './naming.ts';
import type { Definition } from './schema/props.ts';

const { group: GROUP, resource: RESOURCE } = definitionRef();
const WRITER = {
  manager: 'kube-apiserver',
  operation: 'Update',
  apiVersion: `${GROUP}/v1`,
  subresource: 'status',
} as const;
const ACCEPTED = 'the initial names have been accepted';

/** Does one thing to a definition, or returns the cluster as it was. */
type Controller = (cluster: ClusterState, definition: Definition) => ClusterState;

const definitionsIn = (cluster: ClusterState) =>
  listStored(cluster, GROUP, RESOURCE).map(({ object }) => object as Definition);

function store(cluster: ClusterState, old: Definition, changed: Definition): ClusterState {
  if (equal(old.status, changed.status) && old.metadata === changed.metadata) return cluster;
  const tracking = {
    schema: structNamed('apiextensions.v1.CustomResourceDefinition'),
    resets: [],
    now: timestamp(cluster.now),
  };
  const owners = readOwners(old.metadata.managedFields);
  const managedFields =
    owners.length > 0 ? writeOwners(trackUpdate(tracking, owners, WRITER, old, changed)) : undefined;
  const rest = decode(tracking.schema, { ...changed, metadata: { ...changed.metadata, managedFields }, spec: null });
  const object = { ...(rest as KubeObject), spec: old.spec };
  return putObject(cluster, { ref: definitionRef(old.metadata.name), object, claims: [] });
}

function report(
  cluster: ClusterState,
  definition: Definition,
  conditions: Condition[],
  start = definition.status,
): ClusterState {
  const status = conditions.reduce((so, next) => withCondition(so, next, timestamp(cluster.now)), start);
  return store(cluster, definition, { ...definition, status });
}

const name: Controller = (cluster, definition) => {
  const group = definitionsIn(cluster).filter(({ spec }) => spec.group === definition.spec.group);
  const [acceptedNames, verdict] = acceptNames(definition, group);
  const waiting =
    verdict.status === 'True'
      ? condition('Established', false, 'Installing', ACCEPTED)
      : condition('Established', false, 'NotAccepted', 'not all names are accepted');
  const conditions = isTrue(definition, 'Established') ? [verdict] : [verdict, waiting];
  return report(cluster, definition, conditions, { ...definition.status, acceptedNames });
};

const establish: Controller = (cluster, definition) =>
  isTrue(definition, 'NamesAccepted') && !isTrue(definition, 'Established')
    ? report(cluster, definition, [condition('Established', true, 'InitialNamesAccepted', ACCEPTED)])
    : cluster;

const approve: Controller = (cluster, definition) => {
  const verdict = approvalCondition(definition);
  return verdict ? report(cluster, definition, [verdict]) : cluster;
};

const isCleaningUp = ({ metadata }: Definition) =>
  metadata.deletionTimestamp && metadata.finalizers?.includes(CLEANUP_FINALIZER);

const objectsOf = (cluster: ClusterState, { spec }: Definition) => listStored(cluster, spec.group, spec.names.plural);

const deleteObjects: Controller = (cluster, definition) => {
  if (!isCleaningUp(definition)) return cluster;
  const progress = condition(
    'Terminating',
    true,
    'InstanceDeletionInProgress',
    'CustomResource deletion is in progress',
  );
  return objectsOf(cluster, definition).reduce(
    (next, stored) => {
      const { metadata } = stored.object;
      if (!metadata.finalizers) return removeObject(next, stored.ref);
      if (metadata.deletionTimestamp) return next;
      const marks = {
        deletionGracePeriodSeconds: 0,
        deletionTimestamp: timestamp(next.now),
        generation: (metadata.generation ?? 0) + 1,
      };
      return putObject(next, { ...stored, object: { ...stored.object, metadata: { ...metadata, ...marks } } });
    },
    report(cluster, definition, [progress]),
  );
};

const release: Controller = (cluster, definition) => {
  if (!isCleaningUp(definition) || objectsOf(cluster, definition).length > 0) return cluster;
  const { metadata } = definition;
  const finalizers = metadata.finalizers?.filter((finalizer) => finalizer !== CLEANUP_FINALIZER) ?? [];
  if (finalizers.length === 0) return removeObject(cluster, definitionRef(metadata.name));
  const done = isTrue(definition, 'Established')
    ? condition('Terminating', false, 'InstanceDeletionCompleted', 'removed all instances')
    : condition('Terminating', false, 'NeverEstablished', 'resource was never established');
  const status = withCondition(definition.status, done, timestamp(cluster.now));
  return store(cluster, definition, { ...definition, metadata: { ...metadata, finalizers }, status });
};

function reconcile(cluster: ClusterState, definitionName: string | undefined): ClusterState {
  return [approve, name, establish, deleteObjects, release].reduce((next, controller) => {
    const definition = getObject(next, definitionRef(definitionName));
    return definition ? controller(next, definition as Definition) : next;
  }, cluster);
}

function reconcileAfter(cluster: ClusterState, { ref, type }: Change): ClusterState {
  const isDefinition = ref.group === GROUP && ref.resource === RESOURCE;
  if (!isDefinition && (type !== 'DELETED' || !ref.group)) return cluster;
  const reconciled = reconcile(cluster, isDefinition ? ref.name : `${ref.resource}.${ref.group}`);
  if (!isDefinition && reconciled === cluster) return cluster;
  // The change may have freed a name that another definition is waiting for.
  const waiting = definitionsIn(reconciled).filter((definition) => !isTrue(definition, 'NamesAccepted'));
  return waiting.reduce((next, { metadata }) => reconcile(next, metadata.name), reconciled);
}

export const reconcileDefinitions = (cluster: ClusterState, changes: readonly Change[]): ClusterState =>
  changes.reduce(reconcileAfter, cluster);
