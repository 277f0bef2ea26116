// What a server-side apply proposes.
import { clone, equal, isObject, type JsonObject, own, setOwn } from '../../json/json.ts';
import { bodyText } from '../body/request-body.ts';
import { type ParsedYaml, parseYaml, YamlSyntaxError } from '../body/yaml-text.ts';
import { type KubeObject, splitApiVersion } from '../object.ts';
import { checkApplied, checkTrackable } from '../ownership/check-applied.ts';
import { applyConflict } from '../ownership/conflicts.ts';
import { beyondLastApplied, refreshLastApplied } from '../ownership/last-applied.ts';
import { type Owner, writeOwners } from '../ownership/managers.ts';
import { trackApply, trackUpdate } from '../ownership/track.ts';
import { textAt, valueAt } from '../paths.ts';
import type { Resource } from '../resource.ts';
import { type Route, subjectOf } from '../routing/route.ts';
import { conversionComplaint } from '../schema/conversion.ts';
import { DecodeError, GO_OBJECT, wrongType } from '../schema/scalars.ts';
import { badRequest, conflict, unclassified } from '../status.ts';
import { bodyKindOf, emptyOf } from './endpoint.ts';
import { adoptNamespace, checkName, dropRepeatedOwners } from './metadata-checks.ts';
import { misfitFor, ownersIn, trackingOf, writerOf } from './ownership.ts';
import type { Proposal, Write } from './write.ts';

/** The real server's converter for a custom resource does not know its Scale. */
const CUSTOM_SCALE = 'to proper version: request to convert CR to an invalid group/version: autoscaling/v1';
const isCustomScale = ({ route }: Write) => route.resource.custom && route.subresource === 'scale';

function parseApplied({ route }: Write): ParsedYaml & { value: JsonObject } {
  try {
    const [{ value, duplicates } = { value: null, duplicates: [] }] = parseYaml(bodyText(route.request));
    if (value === null || isObject(value)) return { value: value ?? {}, duplicates };
    const why = wrongType(value, GO_OBJECT).message;
    throw badRequest(`error decoding YAML: error unmarshaling JSON: while decoding JSON: ${why}`);
  } catch (error) {
    throw error instanceof YamlSyntaxError
      ? badRequest(`error decoding YAML: error converting YAML to JSON: ${error.message}`)
      : error;
  }
}

function typeOf(object: JsonObject): string {
  const { group, version } = splitApiVersion(textAt(object, 'apiVersion'));
  return `${group}/${version}, Kind=${textAt(object, 'kind')}`;
}

const labelOf = (object: JsonObject) =>
  `(${textAt(object, 'metadata.namespace')}/${textAt(object, 'metadata.name')}; ${typeOf(object)})`;

function checkAgainst(kind: Resource, applied: JsonObject): void {
  if (applied.apiVersion !== kind.apiVersion || applied.kind !== kind.info.kind)
    throw badRequest(`invalid object type: ${typeOf(applied)}`);
  if (Array.isArray(valueAt(applied, 'metadata.managedFields'))) throw badRequest('metadata.managedFields must be nil');
  const complaint = checkApplied(kind.schema, applied);
  if (complaint) throw unclassified(`failed to create typed patch object ${labelOf(applied)}: ${complaint}`);
}

/** The fields of an object that nobody has tracked go to a stand-in, so that an apply cannot take them unawares. */
function ownersOf(write: Write, kind: Resource, live: KubeObject | undefined): Owner[] {
  if (!live) return [];
  const complaint = checkTrackable(kind.schema, live);
  if (live.metadata.managedFields) {
    if (complaint) throw unclassified(`failed to create typed live object ${labelOf(live)}: ${complaint}`);
    return ownersIn(write, live.metadata.managedFields);
  }
  const cannotTrack = (why: string) =>
    unclassified(`failed to create manager for existing fields: failed to convert ${why}`);
  if (complaint) throw cannotTrack(`new object ${labelOf(live)} to smd typed: ${complaint}`);
  if (isCustomScale(write)) throw cannotTrack(`live object (/; ${typeOf(live)}) ${CUSTOM_SCALE}`);
  const standIn = { ...writerOf(write, 'Update'), manager: 'before-first-apply', apiVersion: kind.apiVersion };
  return trackUpdate(trackingOf(write), [], standIn, emptyOf(kind), live);
}

function checkOtherVersions(write: Write, owners: readonly Owner[], live: JsonObject, merged: JsonObject): void {
  const ofLive = misfitFor(write, owners, live);
  if (ofLive) throw unclassified(ofLive);
  const ofMerged = misfitFor(write, owners, merged);
  if (ofMerged) throw unclassified(`failed to convert new object: ${ofMerged}`);
}

function decodeMerged(kind: Resource, merged: JsonObject, applied: JsonObject): KubeObject {
  try {
    // A built-in kind holds it as it holds a body, where a null among bytes is not yet an empty string.
    return kind.decode(merged, kind.custom ? undefined : []);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    const why = `unable to convert unstructured object to ${typeOf(applied)}: ${conversionComplaint(error)}`;
    throw unclassified(`failed to convert new object ${labelOf(applied)} to proper version: ${why}`);
  }
}

function judgeDuplicates({ options, context }: Write, duplicates: readonly string[]): void {
  if (duplicates.length > 0 && options.validation === 'Strict') {
    throw badRequest(
      `error strict decoding YAML: error converting YAML to JSON: yaml: unmarshal errors:\n  ${duplicates.join('\n  ')}`,
    );
  }
  if (options.validation === 'Warn') for (const duplicate of duplicates) context.warn(duplicate);
}

/** The server writes these over whatever was applied. */
const OVERWRITTEN = Object.fromEntries(
  ['namespace', 'selfLink', 'uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields'].map((key) => [
    key,
    undefined,
  ]),
);

function partOf(object: JsonObject, key: string) {
  const part = own(object, key);
  return key === 'metadata' ? { ...(part as JsonObject), ...OVERWRITTEN } : part;
}

/**
 * An applied custom resource is stored as it was merged. The nulls and empty values in its metadata, and in that of the
 * resources that it embeds, go only when it is read, so applying `annotations: {}` gets a new version every time.
 * This gives the draft such parts back, and says whether there were any.
 */
function keepEmptyValues({ resource, subresource }: Route, draft: KubeObject, merged: JsonObject): boolean {
  const isStored = (key: string) => (subresource ? key === subresource : !resource.strategy.resets.includes(key));
  const differing = Object.keys(merged).filter(
    (key) => isStored(key) && !equal(partOf(merged, key), partOf(draft, key)),
  );
  for (const key of differing) if (key !== 'metadata') setOwn(draft, key, clone(merged[key]));
  return differing.length > 0;
}

export function proposeApply(write: Write, live: KubeObject | undefined): Proposal {
  const { route, options } = write;
  const kind = bodyKindOf(route);
  const { value: applied, duplicates } = parseApplied(write);
  checkAgainst(kind, applied);

  const before = live ?? emptyOf(kind);
  const owners = ownersOf(write, kind, live);
  const outcome = trackApply(trackingOf(write), owners, writerOf(write, 'Apply'), before, applied);
  checkOtherVersions(write, owners, before, outcome.object);
  const isKubectl = options.manager === 'kubectl';
  const conflicts = isKubectl ? beyondLastApplied(kind.schema, before, outcome.conflicts) : outcome.conflicts;
  if (conflicts.length > 0 && !options.force) throw applyConflict(conflicts);
  if (isCustomScale(write) && !equal(outcome.object, before))
    throw unclassified(`failed to convert new object ${labelOf(applied)} ${CUSTOM_SCALE}`);

  const draft = decodeMerged(kind, outcome.object, applied);
  const changesOnRead = kind.custom && keepEmptyValues(route, draft, outcome.object);
  // A custom resource that is stored in another version lacks this one's defaults, and gets them only if it changes.
  if (!kind.custom || !equal(outcome.object, live)) kind.strategy.setDefaults(draft);
  draft.metadata.managedFields = writeOwners(outcome.owners);
  if (isKubectl) refreshLastApplied(draft, applied);
  judgeDuplicates(write, duplicates);
  const { uid } = draft.metadata;
  if (uid && !live) {
    throw conflict(
      subjectOf(route),
      `uid mismatch: the provided object specified uid ${uid}, and no existing object was found`,
    );
  }
  adoptNamespace(route, draft);
  checkName(route, draft);
  dropRepeatedOwners(write, draft);
  return { draft, sent: outcome.object, changesOnRead };
}
