// What an admission plugin is given, and a short way to write one that acts on a single kind.
import { clone, equal, type JsonObject } from '../../json/json.ts';
import { Handling } from '../call.ts';
import type { meta } from '../generated/types.ts';
import { type HasMetadata, type KubeObject, withMetadata } from '../object.ts';
import type { Resource } from '../resource.ts';
import { forbiddenRequest, Refusal } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';
import type { Context } from '../strategy.ts';

/** A write, as admission sees it. */
export interface Admission {
  readonly operation: 'CREATE' | 'UPDATE' | 'DELETE';
  readonly cluster: ClusterState;
  readonly resource: Resource;
  readonly subresource: string;
  /** The kind of `object` and `old`. For a subresource it may be another, such as Scale or Eviction. */
  readonly kind: Resource;
  readonly namespace: string;
  /** From the path. It is empty for a POST to a collection, where the object has it, and for a collection's DELETE. */
  readonly name: string;
  /** Frozen. Absent for a create. */
  readonly old: KubeObject | undefined;
  /** The request's CreateOptions, UpdateOptions or DeleteOptions. */
  options(): JsonObject;
  readonly dryRun: boolean;
  /** For a cluster's starting objects. */
  readonly isSeed: boolean;
  readonly context: Context;
  /** The user, notes, and `ask` for calling a webhook. */
  readonly handling: Handling;
}

/** What the mutating webhooks carry from the first round of changes to the second. */
export interface Rounds {
  /** The object as the first round left it, if a webhook changed it. */
  afterWebhooks?: KubeObject;
  /** The webhooks with `reinvocationPolicy: IfNeeded` that have seen the object as it is now. */
  readonly called: string[];
  /** Those that have not. */
  readonly due: Set<string>;
}

export interface AdmissionPlugin {
  /** As the real server's flags name it. */
  readonly name: string;
  /** Starting objects stand for what is stored already, so most that depends on other objects leaves them alone. */
  readonly skipsSeeds?: boolean;
  /** In the first pass, just before `mutate`, and for a DELETE too, which has no object. Throws a refusal. */
  screen?(admission: Admission, object: KubeObject | undefined): void;
  /** Before the kind's own rules. Gives the object to go on with: the draft, changed or not, or another. */
  mutate?(admission: Admission, draft: KubeObject, rounds: Rounds): KubeObject;
  /** Once the write is known to be valid. A DELETE has no object. Throws a refusal. */
  validate?(admission: Admission, object: KubeObject | undefined): void;
}

/** The 403 that most plugins refuse with. */
export function refuse(
  { resource, name }: Admission,
  object: HasMetadata | undefined,
  why: string,
  causes?: meta.StatusCause[],
): Refusal {
  const shown = name || (object?.metadata.name ?? object?.metadata.generateName ?? 'Unknown');
  return forbiddenRequest({ group: resource.group, resource: resource.info.name, name: shown }, why, causes);
}

/** Whether the write is to one of these built-in resources, such as `pods`. */
export const isFor = ({ resource }: Admission, ...plurals: string[]) =>
  !resource.custom && plurals.includes(resource.info.name);

export const withoutManagedFields = (object: KubeObject) => withMetadata(object, 'managedFields', undefined);

/** Tells the timeline, unless nothing changed. */
export function noteMutation({ handling }: Admission, by: string, old: KubeObject, changed: KubeObject): void {
  const [before, after] = [withoutManagedFields(old), withoutManagedFields(changed)];
  if (!equal(before, after)) handling.notes.push({ type: 'mutation', by, before: clone(before), after: clone(after) });
}

interface KindPlugin<T> extends Pick<AdmissionPlugin, 'name' | 'skipsSeeds'> {
  readonly resources: string[];
  /** Changes the draft of a create or an update of the object itself. */
  mutate?(draft: T, old: T | undefined, admission: Admission): void;
  /** For a create or an update, through any subresource that takes the whole object. */
  validate?(object: T, old: T | undefined, admission: Admission): void;
}

export function kindPlugin<T extends HasMetadata>(plugin: KindPlugin<T>): AdmissionPlugin {
  const { name, skipsSeeds, resources } = plugin;
  const typed = (object: KubeObject | undefined) => object as HasMetadata | undefined as T;
  return {
    name,
    skipsSeeds,
    mutate(admission, draft) {
      if (!plugin.mutate || admission.subresource || !isFor(admission, ...resources)) return draft;
      const before = clone(withoutManagedFields(draft));
      plugin.mutate(typed(draft), typed(admission.old), admission);
      noteMutation(admission, name, before, draft);
      return draft;
    },
    validate(admission, object) {
      if (object && admission.kind === admission.resource && isFor(admission, ...resources))
        plugin.validate?.(typed(object), typed(admission.old), admission);
    },
  };
}
