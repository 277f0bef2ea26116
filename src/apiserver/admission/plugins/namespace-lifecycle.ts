// Nothing is written in a namespace that is missing, and nothing new in one that is on its way out.
import { objectNotFound } from '../../status.ts';
import { type AdmissionPlugin, isFor, refuse } from '../plugin.ts';

const IMMORTAL = ['default', 'kube-system', 'kube-public'];

export const namespaceLifecycle: AdmissionPlugin = {
  name: 'NamespaceLifecycle',
  screen(admission, object) {
    const { operation, namespace: name, context, handling } = admission;
    if (operation === 'DELETE' && isFor(admission, 'namespaces') && IMMORTAL.includes(admission.name))
      throw refuse(admission, object, 'this namespace may not be deleted');
    if (!name || operation === 'DELETE' || isFor(admission, 'localsubjectaccessreviews')) return;
    const ref = { group: '', resource: 'namespaces', namespace: '', name };
    const namespace = handling.call.namespace ?? context.get(ref);
    if (!namespace) throw objectNotFound(ref);
    if (operation !== 'CREATE' || !namespace.metadata.deletionTimestamp) return;
    throw refuse(
      admission,
      object,
      `unable to create new content in namespace ${name} because it is being terminated`,
      [
        {
          reason: 'NamespaceTerminating',
          message: `namespace ${name} is being terminated`,
          field: 'metadata.namespace',
        },
      ],
    );
  },
};
