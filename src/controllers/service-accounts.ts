// Gives each namespace what its pods count on: the default ServiceAccount, and the ConfigMap that their token volume names.
import { type Controller, NOTHING } from './base/controller.ts';
import {
  CONFIG_MAP,
  isAbout,
  isDeleting,
  keyIn,
  type Kind,
  labelOf,
  NAMESPACE,
  SERVICE_ACCOUNT,
  typeOf,
} from './base/kinds.ts';
import { create } from './base/writes.ts';

function inEveryNamespace(component: string, kind: Kind, name: string, fields: object): Controller {
  return {
    component,
    watches: [NAMESPACE, kind],
    keysFor(change) {
      if (isAbout(change, NAMESPACE)) return [change.ref.name];
      return change.ref.name === name ? [change.ref.namespace] : [];
    },
    reconcile(view, namespace) {
      const home = view.get(NAMESPACE, namespace);
      if (!home || isDeleting(home) || view.get(kind, keyIn(namespace, name))) return NOTHING;
      const object = { ...typeOf(kind), metadata: { namespace, name }, ...fields };
      return { writes: [create(object, `Every namespace has a ${labelOf(object)}.`)] };
    },
  };
}

export const serviceAccountController = inEveryNamespace('service-account-controller', SERVICE_ACCOUNT, 'default', {});

/** There is no certificate to publish, as on a real cluster whose controller manager is given none. */
export const rootCaPublisher = inEveryNamespace('root-ca-cert-publisher', CONFIG_MAP, 'kube-root-ca.crt', {
  data: { 'ca.crt': '' },
});
