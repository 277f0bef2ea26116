// A kind is a strategy: a few hooks that the one write path calls, listed here in the order they run.
//
// Hooks see decoded objects: a field that Go would leave out is absent, and a struct that Go always sends is there.
// A `draft` is the hook's to change; anything else is frozen, though its parts may be put into the draft.
// The draft is decoded again before it is stored, so a hook may leave `undefined`, empty lists and zero values behind.
import type { Json } from '../json/json.ts';
import type { meta } from './generated/types.ts';
import type { Note } from './notes.ts';
import type { HasMetadata, KubeObject, ObjectRef } from './object.ts';
import type { Quirk } from './settings.ts';
import type { User } from './user.ts';
import type { FieldError } from './validation/errors.ts';
import { validateMetadata, validateMetadataUpdate } from './validation/metadata.ts';

/** What a hook may know of the rest of the cluster. */
export interface Context {
  /** RFC 3339. */
  readonly now: string;
  readonly quirks: readonly Quirk[];
  readonly dryRun: boolean;
  readonly user: User;
  /** The object before it was decoded and defaulted, where an empty list or map still differs from none. */
  readonly sent: Json;
  get<T = KubeObject>(ref: ObjectRef): T | undefined;
  list<T = KubeObject>(group: string, resource: string, namespace?: string): T[];
  /** Whether a stored object has this among its `claims`. */
  isClaimed(claim: string): boolean;
  /** A whole number below `limit`. The sequence depends on the seed and the store's revision alone. */
  random(limit: number): number;
  /** Adds a warning to the response, whether or not the write then succeeds. */
  warn(text: string): void;
  note(note: Note): void;
  /** Writes another object's status, as the server does to a quota. It stands even if this write is then refused. */
  storeStatus(ref: ObjectRef, object: HasMetadata): void;
}

/** The hooks of an update, which a subresource such as `status` has its own set of. */
export interface UpdateRules<T> {
  /** Dotted paths that this endpoint ignores: the stored value is kept, and the writer comes to own nothing there. */
  readonly resets: readonly string[];
  /** After the version check and after `resets` are restored. May change the draft, or throw a refusal. */
  prepareForUpdate(draft: T, old: T, context: Context): void;
  /** Its errors follow those of the generic metadata rules. */
  validateUpdate(object: T, old: T, context: Context): FieldError[];
  /** Once the update is known to be valid. */
  warnOnUpdate(object: T, old: T, context: Context): string[];
}

/** A POST to a subresource, such as a pod's `binding`: it stores the object and may then delete it, or it only answers. */
export type Action<T> = {
  setDefaults?(body: KubeObject): void;
  run(body: KubeObject, draft: T, context: Context): { store: T; delete?: meta.DeleteOptions } | { answer: KubeObject };
};

export interface Column<T> {
  readonly name: string;
  readonly type?: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  readonly format?: string;
  /** 1 shows only in `kubectl get -o wide`. */
  readonly priority?: number;
  /** `age` words the time from a timestamp until now, or until another, as kubectl does. */
  cell(object: T, age: (timestamp: string | null | undefined, until?: string) => string): Json;
}

/** Where `/scale` finds its numbers. */
export interface ScaleRules<T> {
  /** Dotted paths. */
  readonly specReplicas: string;
  readonly statusReplicas: string;
  selector(object: T): string;
}

/** For a kind that is another face of a stored one, as `autoscaling/v1` is of `autoscaling/v2`. */
export interface Conversion<T> {
  /** The stored kind. Its plural is the same. */
  readonly apiVersion: string;
  toStored(object: T): HasMetadata;
  fromStored(stored: HasMetadata): T;
}

export interface Strategy<T extends HasMetadata = HasMetadata> extends UpdateRules<T> {
  readonly apiVersion: string;
  readonly kind: string;
  /** `schema` tells users that only types and metadata are checked. */
  readonly checks: 'full' | 'schema';
  /** A PUT to a missing object creates it. So does one to its `status`, which skips `prepareForCreate`. */
  readonly createOnUpdate: boolean;
  /** A create stores what it is sent under `resets`, such as a Node's status. */
  readonly createsWithStatus?: boolean;
  /** A PUT may leave out its resourceVersion. */
  readonly unconditionalUpdate: boolean;
  /** A DELETE answers with the object, where most kinds answer with a Status. */
  readonly returnsDeletedObject: boolean;
  /** False where propagation policies add no finalizer. */
  readonly garbageCollected: boolean;
  /** A DELETE that names no propagation policy orphans the dependents. */
  readonly orphansByDefault?: boolean;
  /** Its folder in etcd, which one conflict message shows. The plural, unless given. */
  readonly storagePrefix?: string;
  /** A warning on every request for the kind. */
  readonly deprecation?: string;
  readonly storedAs?: Conversion<T>;

  /** The last part of decoding: reads from `body` what the generated table cannot. May throw a `DecodeError`. */
  decodeRaw?(draft: T, body: Json): void;
  /** Straight after decoding, so the writer owns what it sets; and again before storing. */
  setDefaults(draft: T): void;
  /** After admission has changed the draft, `resets` are cleared and the name is generated. Allocates, and may throw a refusal. */
  prepareForCreate(draft: T, context: Context): void;
  /** For a create only: `validateUpdate` calls it too if it wants it. */
  validate(object: T, context: Context): FieldError[];
  warnOnCreate(object: T, context: Context): string[];
  /** Whether reading alters what is stored, as by adding a default, so that writing back what was read is a change. */
  changesOnRead?(object: T): boolean;
  /** Where given, `generation` starts at 1 and grows whenever this value changes. */
  generationFollows?(object: T): unknown;

  /** By name. A `status` that is not given here resets `spec` and checks metadata alone. */
  readonly subresources: Readonly<Record<string, Partial<UpdateRules<T>>>>;
  readonly actions: Readonly<Record<string, Action<T>>>;
  readonly scale?: ScaleRules<T>;

  /** Seconds that a DELETE leaves the object in place. Only a kind with this hook is deleted gracefully. */
  gracePeriod?(object: T, requested: number | bigint | undefined): number | bigint;
  /** On any DELETE, whether or not it finds anything. */
  warnOnDelete(options: meta.DeleteOptions): string[];
  /** When a DELETE first finds the object. May change the draft, or throw. */
  prepareForDelete(draft: T, context: Context): void;
  /** Whether something besides `metadata.finalizers` keeps a deleted object in the store. */
  holdsDeletion(object: T): boolean;

  /** Cluster-wide names that the object occupies while it is stored, such as `ip/10.0.0.7`. */
  claims(object: T): string[];
  /** What field selectors may name, besides `metadata.name` and `metadata.namespace`. */
  readonly selectableFields: Readonly<Record<string, { valueOf(object: T): string }['valueOf']>>;
  /** The object as its main endpoint answers with it. The store, subresources and patches see it unchanged. */
  shown(object: T): T;
  /** Annotations that the real server holds as fields, so that tables and metadata-only answers lack them. */
  readonly annotationsFromFields?: readonly string[];
  /** What `kubectl get` prints. Name and Created At, unless given. */
  readonly columns?: readonly Column<T>[];
}

const nothing = () => undefined;
const none = () => [];

export const DEFAULT_UPDATE_RULES: UpdateRules<HasMetadata> = {
  resets: ['spec'],
  prepareForUpdate: nothing,
  validateUpdate: (object, old) => validateMetadataUpdate(object.metadata, old.metadata),
  warnOnUpdate: none,
};

/**
 * Fills in what most kinds do. Names, scope, verbs and the schema come from the generated tables.
 *
 * @example
 * export const lease = defineKind<coordination.Lease>({
 *   apiVersion: 'coordination.k8s.io/v1',
 *   kind: 'Lease',
 *   createOnUpdate: true,
 *   unconditionalUpdate: false,
 * });
 */
export function defineKind<T extends HasMetadata>(
  rules: Pick<Strategy<T>, 'apiVersion' | 'kind'> & Partial<Strategy<T>>,
): Strategy<T> {
  return {
    ...DEFAULT_UPDATE_RULES,
    resets: ['status'],
    checks: 'full',
    createOnUpdate: false,
    unconditionalUpdate: true,
    returnsDeletedObject: false,
    garbageCollected: true,
    setDefaults: nothing,
    prepareForCreate: nothing,
    validate: (object) => validateMetadata(object.metadata),
    warnOnCreate: none,
    subresources: {},
    actions: {},
    warnOnDelete: none,
    prepareForDelete: nothing,
    holdsDeletion: () => false,
    claims: none,
    selectableFields: {},
    shown: (object) => object,
    ...rules,
  };
}

export const NAME_COLUMN: Column<HasMetadata> = {
  name: 'Name',
  format: 'name',
  cell: ({ metadata }) => metadata.name ?? '',
};
export const AGE_COLUMN: Column<HasMetadata> = {
  name: 'Age',
  cell: ({ metadata }, age) => age(metadata.creationTimestamp),
};
