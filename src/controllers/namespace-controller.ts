// Deletes what is in a terminating namespace, and then lets the namespace go.
import { allStored, type ClusterState, listStored, type Stored } from '../apiserver/index.ts';
import { isObject } from '../json/json.ts';
import { type ControllerWrite, pathTo, writerFor } from './write.ts';

const FINALIZER = 'kubernetes';

const write = writerFor('namespace-controller');

function emptyNamespace(cluster: ClusterState, { ref: { name }, object }: Stored): ControllerWrite[] {
  const finalizers = isObject(object.spec) && Array.isArray(object.spec.finalizers) ? object.spec.finalizers : [];
  if (!object.metadata.deletionTimestamp || !finalizers.includes(FINALIZER)) return [];
  const contents = allStored(cluster).filter(({ ref }) => ref.namespace === name);
  if (contents.length === 0) {
    const finalized = { ...object, spec: { finalizers: finalizers.filter((other) => other !== FINALIZER) } };
    return [
      write('put', `/api/v1/namespaces/${name}/finalize`, finalized, `The namespace ${name} is empty, so it can go.`),
    ];
  }
  const unmarked = contents.filter((stored) => !stored.object.metadata.deletionTimestamp);
  const collections = new Set(unmarked.flatMap((stored) => pathTo(cluster, stored, '') ?? []));
  const note = `The namespace ${name} is terminating, so everything in it is deleted.`;
  return [...collections].map((path) => write('delete', path, { propagationPolicy: 'Background' }, note));
}

export const emptyNamespaces = (cluster: ClusterState) =>
  listStored(cluster, '', 'namespaces').flatMap((namespace) => emptyNamespace(cluster, namespace));
