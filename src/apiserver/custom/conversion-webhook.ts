// Asking a definition's conversion webhook for objects in another version.
import { quote } from '../../go/print.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import type { Caller } from '../call-out.ts';
import { type KubeObject, withMetadata } from '../object.ts';
import { unclassified } from '../status.ts';
import { describeAll } from '../validation/errors.ts';
import { validateAnnotations, validateLabels } from '../validation/metadata.ts';
import type { Definition } from './schema/props.ts';

/** The real server's, which a definition cannot change. */
const TIMEOUT_SECONDS = 30;

class BadConversion extends Error {}

function objectsIn(given: Json, sent: JsonObject, uid: string): Json[] {
  const review = objectIn(given);
  const { response } = review;
  const isStrict = sent.apiVersion === 'apiextensions.k8s.io/v1';
  if (isStrict && (review.apiVersion !== sent.apiVersion || review.kind !== sent.kind)) {
    const version = textIn(review.apiVersion);
    const got = `${version.includes('/') ? '' : '/'}${version}, Kind=${textIn(review.kind)}`;
    throw new BadConversion(`expected webhook response of apiextensions.k8s.io/v1, Kind=ConversionReview, got ${got}`);
  }
  if (!isObject(response)) throw new BadConversion('no response provided');
  if (isStrict && response.uid !== uid)
    throw new BadConversion(`expected response.uid=${quote(uid)}, got ${quote(textIn(response.uid))}`);
  const { status, message } = objectIn(response.result);
  if (status !== 'Success')
    throw new BadConversion(textIn(message) || `response.result.status was '${textIn(status)}', not 'Success'`);
  return Array.isArray(response.convertedObjects) ? response.convertedObjects : [];
}

/** A webhook may change labels and annotations. The rest of the metadata stays as it was. */
function accepted(given: Json | undefined, original: KubeObject, apiVersion: string): KubeObject | string {
  const object = objectIn(given);
  const metadata = objectIn(object.metadata);
  if (object.apiVersion !== apiVersion)
    return `invalid groupVersion (expected ${apiVersion}, received ${textIn(object.apiVersion)})`;
  if (object.kind !== original.kind) return `invalid kind (expected ${original.kind}, received ${textIn(object.kind)})`;
  for (const key of ['name', 'namespace', 'uid'] as const) {
    const [was, is] = [original.metadata[key] ?? '', textIn(metadata[key])];
    if (was !== is) return `must have the same ${key === 'uid' ? 'UID' : key}: ${was} != ${is}`;
  }
  const [labels, annotations] = [metadata.labels, metadata.annotations].map((map) =>
    isObject(map) ? (map as Record<string, string>) : undefined,
  );
  if (Object.values({ ...labels, ...annotations }).some((value) => typeof value !== 'string'))
    return 'invalid metadata: labels and annotations must be strings';
  const errors = [
    ...validateLabels(labels, 'metadata.labels'),
    ...validateAnnotations(annotations, 'metadata.annotations'),
  ];
  if (errors.length > 0) return `invalid metadata: ${describeAll(errors)}`;
  return { ...(object as KubeObject), metadata: { ...original.metadata, labels, annotations } };
}

/** Converts them in one review. Throws a refusal if the webhook fails. */
export function convertByWebhook(
  { metadata, spec }: Definition,
  objects: readonly KubeObject[],
  apiVersion: string,
  caller: Caller,
): KubeObject[] {
  const { clientConfig = {}, conversionReviewVersions } = spec.conversion?.webhook ?? {};
  // A write that waits for this reply is given a later resourceVersion if another is stored meanwhile.
  const unversioned = objects.map((object) => withMetadata(object, 'resourceVersion', undefined));
  const key = `conversion/${apiVersion}/${printJson(unversioned)}`;
  const uid = caller.uidFor(key);
  const review = {
    kind: 'ConversionReview',
    apiVersion: `apiextensions.k8s.io/${conversionReviewVersions?.find((one) => one === 'v1' || one === 'v1beta1')}`,
    request: { uid, desiredAPIVersion: apiVersion, objects: [...objects] },
  };
  const webhook = metadata.name ?? '';
  const reply = caller.ask({ key, type: 'conversion', webhook, clientConfig, timeoutSeconds: TIMEOUT_SECONDS, review });

  const lead = `conversion webhook for ${objects[0]?.apiVersion}, Kind=${spec.names.kind}`;
  try {
    if ('error' in reply) throw new BadConversion(reply.error);
    const returned = objectsIn(reply.review, review, uid);
    if (returned.length !== objects.length)
      throw unclassified(`${lead} returned ${returned.length} objects, expected ${objects.length}`);
    return objects.map((original, index) => {
      const object = accepted(returned[index], original, apiVersion);
      if (typeof object !== 'string') return object;
      throw unclassified(`${lead} returned invalid object${objects.length > 1 ? ` at index ${index}` : ''}: ${object}`);
    });
  } catch (error) {
    throw error instanceof BadConversion ? unclassified(`${lead} failed: ${error.message}`) : error;
  }
}
