// A write as policies and webhooks are shown it: in the version that they matched.
import { clone, type Json, type JsonObject } from '../../../json/json.ts';
import type { KubeObject } from '../../object.ts';
import { asking, type Resource } from '../../resource.ts';
import type { Admission } from '../plugin.ts';
import { nameOf, namespaceOf } from './match.ts';

export interface Shown {
  /** An AdmissionRequest without its uid and its objects. */
  readonly request: JsonObject;
  readonly object: KubeObject | null;
  readonly oldObject: KubeObject | null;
}

/** The kind of the objects. A Scale or an Eviction is the same whichever version of its resource was matched. */
export const kindIn = ({ kind, resource }: Admission, matched: Resource) => (kind === resource ? matched : kind);

export function converted({ handling }: Admission, object: KubeObject, from: Resource, to: Resource): KubeObject {
  if (from.apiVersion === to.apiVersion) return object;
  // A custom resource goes straight from one version to another, and a built-in one by way of its stored form.
  return asking(to, handling).fromStored(from.custom ? clone(object) : from.toStored(object));
}

const kindOf = ({ group, version, info }: Resource) => ({ group, version, kind: info.kind });
const resourceOf = ({ group, version, info }: Resource) => ({ group, version, resource: info.name });

export function showAs(admission: Admission, object: KubeObject | undefined, matched: Resource): Shown {
  const { kind, resource, subresource, operation, dryRun, old, handling } = admission;
  const [name, shownKind] = [nameOf(admission, object), kindIn(admission, matched)];
  const inVersion = (one: KubeObject | undefined) => (one ? converted(admission, one, kind, shownKind) : null);
  const { username, uid, groups, extra } = handling.user;
  const request = {
    kind: kindOf(shownKind),
    resource: resourceOf(matched),
    subResource: subresource || undefined,
    requestKind: kindOf(kind),
    requestResource: resourceOf(resource),
    requestSubResource: subresource || undefined,
    name: name || undefined,
    namespace: namespaceOf(admission, object) || undefined,
    operation,
    userInfo: { username, uid, groups, extra } as unknown as Json,
    dryRun,
    options: admission.options(),
  };
  // A draft may hold empty values that Go would leave out.
  const sent = object && !kind.custom ? kind.decode(object) : object;
  return { request, object: inVersion(sent), oldObject: inVersion(old) };
}
