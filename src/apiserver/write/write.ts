// What every verb's decision starts from, and what it ends in.
import type { Json } from '../../json/json.ts';
import { bodyText } from '../body/request-body.ts';
import { Handling } from '../call.ts';
import { type KubeObject, type ObjectRef, timestamp, withMetadata } from '../object.ts';
import { readOwners, writeOwners } from '../ownership/managers.ts';
import { trackUpdate } from '../ownership/track.ts';
import { randomSequence, uidFrom } from '../random.ts';
import type { Route } from '../routing/route.ts';
import { kindSchema } from '../schema/built-in.ts';
import { decode } from '../schema/decode.ts';
import { DEDUCED } from '../schema/schema.ts';
import { type ClusterState, getObject, isClaimed, keyOf, listStored } from '../store/cluster.ts';
import type { Context } from '../strategy.ts';
import { type WriteOptions, writeOptionsOf } from './options.ts';

export interface Write {
  readonly cluster: ClusterState;
  readonly route: Route;
  readonly options: WriteOptions;
  readonly context: Context;
  readonly handling: Handling;
  /** It stores one of the cluster's starting objects. */
  readonly isSeed?: boolean;
  newUid(): string;
}

export interface Proposal {
  /** Decoded and defaulted, with its ownership recorded. */
  readonly draft: KubeObject;
  /** What it was decoded from. */
  readonly sent: Json;
  /** It is stored with something that reading drops. */
  readonly changesOnRead?: boolean;
}

export interface Decision {
  readonly ref: ObjectRef;
  /** In the version of the request. */
  readonly object: KubeObject;
  /** What happens to the store. A pod that is deleted at once is first marked, so it has both. */
  readonly effects: readonly ('put' | 'remove')[];
  readonly code: number;
  readonly changesOnRead?: boolean;
  /** The body of the response, where that is not the object as the effects left it. */
  readonly answer?: (object: KubeObject) => object;
}

/** The object as the server's own update of its status would store it. */
function withServerStatus(cluster: ClusterState, ref: ObjectRef, changed: KubeObject): KubeObject {
  const { apiVersion, kind, metadata } = changed;
  const schema = kindSchema(apiVersion, kind) ?? DEDUCED;
  const object = decode(schema, changed) as KubeObject;
  if (!metadata.managedFields) return object;
  const writer = { manager: 'kube-apiserver', operation: 'Update', apiVersion, subresource: 'status' } as const;
  const tracking = { schema, resets: [], now: timestamp(cluster.now) };
  const owners = trackUpdate(
    tracking,
    readOwners(metadata.managedFields),
    writer,
    getObject(cluster, ref) ?? {},
    object,
  );
  return withMetadata(object, 'managedFields', writeOwners(owners));
}

export function startWrite(cluster: ClusterState, route: Route, handling: Handling): Write {
  const { settings } = cluster;
  const { began, id } = handling.call;
  const { revision, now } = began ?? cluster;
  const options = writeOptionsOf(route);
  let sequence: ReturnType<typeof randomSequence> | undefined;
  function random(limit: number): number {
    // No other write is stored at this revision, unless this one stores nothing or waits for a webhook.
    const waiter = began ? id : '';
    const distinction = options.dryRun ? route.request.path + bodyText(route.request) + now : waiter;
    sequence ??= randomSequence(settings.seed, revision, keyOf(route.ref) + distinction);
    return sequence(limit);
  }
  const context: Context = {
    now: timestamp(now),
    quirks: settings.quirks,
    dryRun: options.dryRun,
    user: handling.user,
    sent: null,
    get: <T>(ref: ObjectRef) => getObject(cluster, ref) as T | undefined,
    list: <T>(group: string, resource: string, namespace?: string) =>
      listStored(cluster, group, resource, namespace).map(({ object }) => object as T),
    isClaimed: (claim) => isClaimed(cluster, claim),
    random,
    warn: (text) => void handling.warnings.push(text),
    note: (note) => void handling.notes.push(note),
    storeStatus: (ref, object) =>
      void handling.alongside.push({ ref, object: withServerStatus(cluster, ref, object as KubeObject) }),
  };
  return { cluster, route, options, context, handling, newUid: () => uidFrom(random) };
}

/** What `fieldValidation` makes of unknown and repeated fields: nothing, warnings, or the complaint that it returns. */
export function judgeFields({ options, context }: Write, complaints: readonly string[]): string | undefined {
  if (complaints.length > 0 && options.validation === 'Strict') {
    const inYaml = complaints.filter((complaint) => complaint.startsWith('line '));
    const others = new Set(complaints.slice(inYaml.length));
    const parts = inYaml.length > 0 ? [['yaml: unmarshal errors:', ...inYaml].join('\n  '), ...others] : [...others];
    return `strict decoding error: ${parts.join(', ')}`;
  }
  if (options.validation === 'Warn') for (const complaint of complaints) context.warn(complaint);
  return undefined;
}

/** The write, once its body or its patch has given an object. */
export const withSent = (write: Write, sent: Json): Write => ({ ...write, context: { ...write.context, sent } });
