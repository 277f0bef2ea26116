// What every verb's decision starts from, and what it ends in.
import type { Json } from '../../json/json.ts';
import { bodyText } from '../body/request-body.ts';
import { type KubeObject, type ObjectRef, timestamp } from '../object.ts';
import type { Route } from '../routing/route.ts';
import { type ClusterState, getObject, isClaimed, keyOf, listStored } from '../store/cluster.ts';
import type { Context } from '../strategy.ts';
import { type WriteOptions, writeOptionsOf } from './options.ts';
import { randomSequence, uidFrom } from './random.ts';

export interface Write {
  readonly cluster: ClusterState;
  readonly route: Route;
  readonly options: WriteOptions;
  readonly context: Context;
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

export function startWrite(cluster: ClusterState, route: Route, warnings: string[]): Write {
  const { settings, revision, now } = cluster;
  const options = writeOptionsOf(route);
  let sequence: ReturnType<typeof randomSequence> | undefined;
  const random = (limit: number) =>
    (sequence ??= randomSequence(
      settings.seed,
      revision,
      keyOf(route.ref) + (options.dryRun ? route.request.path + bodyText(route.request) + now : ''),
    ))(limit);
  const context: Context = {
    now: timestamp(now),
    quirks: settings.quirks,
    dryRun: options.dryRun,
    sent: null,
    get: <T>(ref: ObjectRef) => getObject(cluster, ref) as T | undefined,
    list: <T>(group: string, resource: string, namespace?: string) =>
      listStored(cluster, group, resource, namespace).map(({ object }) => object as T),
    isClaimed: (claim) => isClaimed(cluster, claim),
    random,
    warn: (text) => void warnings.push(text),
  };
  return { cluster, route, options, context, newUid: () => uidFrom(random) };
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
