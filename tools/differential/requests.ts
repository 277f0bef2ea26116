// The requests that a sequence is made of.
import { createMergePatch } from '../../src/apiserver/index.ts';
import type { Json, JsonObject } from '../../src/json/json.ts';
import type { Step } from '../conformance/cases.ts';
import type { Dice } from './dice.ts';
import { directivePatch } from './directives.ts';
import { anyField, branchOf, type Edit, edited, editOf } from './mutate.ts';
import { valueIn, withValue } from './places.ts';
import { sampleOf, type Subject } from './subjects.ts';

const MANAGERS = ['one', 'two', 'kubectl'];
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const TABLE = 'application/json;as=Table;g=meta.k8s.io;v=v1';
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1';
const OTHER_UID = 'deadbeef-0000-4000-8000-000000000001';

export interface Turn {
  readonly dice: Dice;
  readonly subject: Subject;
  /** The object's name and path. */
  readonly name: string;
  readonly path: string;
  /** What it was first created as. */
  readonly base: JsonObject;
  /** A step whose answer was most likely the object. */
  readonly read: number;
}

type Maker = (turn: Turn) => Step;

const anEdit = ({ dice, subject, name }: Turn, object: JsonObject): Edit =>
  editOf(dice, subject.schema, object, sampleOf(dice, subject, name));

function aBody(turn: Turn): JsonObject {
  const { dice, subject, name, base } = turn;
  let body = dice.chance(70) ? base : sampleOf(dice, subject, name);
  for (let edits = dice.pick([0, 1, 1, 1, 2]); edits > 0; edits--) body = edited(body, anEdit(turn, body));
  return body;
}

function writeQuery(dice: Dice): string {
  const validation = dice.chance(10) ? `&fieldValidation=${dice.pick(['Strict', 'Ignore'])}` : '';
  return `?fieldManager=${dice.pick(MANAGERS)}${validation}${dice.chance(7) ? '&dryRun=All' : ''}`;
}

const put = ({ dice, path }: Turn, body: Json): Step => ({ method: 'PUT', path: path + writeQuery(dice), body });

export function patch({ dice, path }: Turn, type: string, body: Json): Step {
  const force = type === 'apply-patch+yaml' && dice.chance(40) ? '&force=true' : '';
  return {
    method: 'PATCH',
    path: path + writeQuery(dice) + force,
    headers: { 'content-type': `application/${type}` },
    body,
  };
}

const versionRead = ({ read }: Turn) => `\${${read}.metadata.resourceVersion}`;

export const create: Maker = (turn) => ({
  method: 'POST',
  path: turn.subject.collection + writeQuery(turn.dice),
  body: aBody(turn),
});

const putAsRead: Maker = (turn) => {
  const change = createMergePatch(turn.base, aBody(turn));
  const guard = turn.dice.weighted<JsonObject>([
    [5, {}],
    [4, { resourceVersion: null }],
    [1, { uid: OTHER_UID }],
    [1, { managedFields: [{}] }],
  ]);
  return put(turn, {
    $from: turn.read,
    $merge: { ...change, metadata: { ...(change.metadata as JsonObject), ...guard } },
  });
};

const mergePatch: Maker = (turn) => {
  const guarded = { metadata: { resourceVersion: versionRead(turn), labels: { guarded: 'yes' } } };
  const choices = [createMergePatch(turn.base, aBody(turn)), guarded, { metadata: { finalizers: null } }];
  return patch(turn, 'merge-patch+json', turn.dice.pick([choices[0], ...choices, choices[0]]) ?? {});
};

const strategicPatch: Maker = (turn) =>
  patch(
    turn,
    'strategic-merge-patch+json',
    turn.dice.chance(60) ? branchOf(turn.base, anEdit(turn, turn.base)) : aBody(turn),
  );

const jsonPatch: Maker = (turn) => {
  const { dice, base } = turn;
  const pointer = ({ place }: Edit) => place.map((key) => `/${String(key).replaceAll('/', '~1')}`).join('');
  const operation = (): Json => {
    const edit = anEdit(turn, base);
    const op =
      edit.value === undefined ? 'remove' : dice.pick(['add', 'add', 'replace', 'replace', 'test', 'copy', 'move']);
    if (op === 'copy' || op === 'move') return { op, path: pointer(edit), from: pointer(anEdit(turn, base)) };
    return { op, path: pointer(edit), value: op === 'test' ? (valueIn(base, edit.place) ?? edit.value) : edit.value };
  };
  return patch(turn, 'json-patch+json', Array.from({ length: dice.pick([1, 1, 2]) }, operation));
};

const apply: Maker = (turn) => {
  const { dice, base, name } = turn;
  const part = branchOf(base, anEdit(turn, base)) as JsonObject;
  const partial = {
    apiVersion: base.apiVersion,
    kind: base.kind,
    ...part,
    metadata: { ...(part.metadata as JsonObject), name },
  };
  return patch(turn, 'apply-patch+yaml', dice.chance(35) ? partial : aBody(turn));
};

/** Its annotation lets a later apply by `kubectl` take the fields that it lists. */
const clientSideApply: Maker = (turn) => {
  const body = aBody(turn);
  const annotated = withValue(body, ['metadata', 'annotations'], { [LAST_APPLIED]: JSON.stringify(body) });
  return { ...patch(turn, 'merge-patch+json', annotated), path: `${turn.path}?fieldManager=kubectl-client-side-apply` };
};

const OBJECT_WRITES: readonly (readonly [number, Maker])[] = [
  [2, (turn) => put(turn, aBody(turn))],
  [3, putAsRead],
  [3, mergePatch],
  [3, strategicPatch],
  [2, (turn) => patch(turn, 'strategic-merge-patch+json', directivePatch(turn.dice, turn.subject.schema, turn.base))],
  [2, jsonPatch],
  [1, clientSideApply],
  [5, apply],
];

const scale: Maker = (turn) => {
  const { dice, name } = turn;
  const spec = { replicas: dice.pick([0, 1, 3, 5, -1]) };
  const metadata = { name, resourceVersion: dice.chance(25) ? versionRead(turn) : undefined };
  const body = { apiVersion: 'autoscaling/v1', kind: 'Scale', metadata, spec };
  const patches = ['merge-patch+json', 'strategic-merge-patch+json'].map((type) => patch(turn, type, { spec }));
  return dice.pick([
    { method: 'GET', path: turn.path },
    put(turn, body),
    patch(turn, 'apply-patch+yaml', body),
    ...patches,
  ]);
};

const throughSubresource: Maker = (turn) => {
  const { dice, subject } = turn;
  if (subject.subresources.length === 0) return dice.weighted(OBJECT_WRITES)(turn);
  const subresource = dice.pick(subject.subresources);
  return (subresource === 'scale' ? scale : dice.weighted(OBJECT_WRITES))({
    ...turn,
    path: `${turn.path}/${subresource}`,
  });
};

const remove: Maker = (turn) => {
  const options: JsonObject[] = [
    // The real server shuffles a namespace's finalizers when it adds one.
    {
      propagationPolicy:
        turn.subject.kind === 'Namespace' ? 'Background' : turn.dice.pick(['Foreground', 'Orphan', 'Background']),
    },
    { gracePeriodSeconds: turn.dice.pick([0, 10]) },
    { preconditions: turn.dice.pick([{ uid: OTHER_UID }, { resourceVersion: versionRead(turn) }]) },
    { dryRun: ['All'] },
  ];
  return { method: 'DELETE', path: turn.path, body: turn.dice.chance(65) ? turn.dice.pick(options) : undefined };
};

/** Other sequences share a cluster-scoped collection, so there it is always narrowed to one name. */
export function selection({ dice, subject, name }: Turn): string {
  const labels = dice.pick(['', '', 'app%3Dweb', 'app+notin+(web)', '!app']);
  const fields = !subject.namespaced || dice.chance(20) ? `&fieldSelector=metadata.name%3D${name}` : '';
  return `${subject.collection}?labelSelector=${labels}${fields}`;
}

const list: Maker = (turn) => ({
  method: 'GET',
  path: selection(turn) + (turn.subject.namespaced && turn.dice.chance(30) ? '&limit=1' : ''),
  headers: { accept: turn.dice.pick(['application/json', 'application/json', TABLE, METADATA_ONLY]) },
});

export const get: Maker = ({ path }) => ({ method: 'GET', path });

const REACHES: Record<string, RegExp> = {
  status: /^status/,
  resize: /\.(resources|resizePolicy)/,
  ephemeralcontainers: /^spec\.ephemeralContainers/,
};

/** Mostly as a dry run, so that one odd value does not decide what the later ones are told. */
export const tryField: Maker = (turn) => {
  const { dice, subject, name, path, base } = turn;
  const edit = anyField(dice, subject.schema!, base);
  const body = edited(base, edit);
  const query = dice.chance(85) ? '?dryRun=All' : '';
  const [subresource] = subject.subresources.filter(
    (each) => REACHES[each]?.test(edit.place.join('.')) && dice.chance(80),
  );
  if (!subresource && dice.chance(65)) {
    const renamed = withValue(body, ['metadata', 'name'], name);
    return { method: 'POST', path: `${subject.collection}?dryRun=All`, body: renamed };
  }
  const headers = { 'content-type': 'application/merge-patch+json' };
  return {
    method: 'PATCH',
    path: path + (subresource ? `/${subresource}` : '') + query,
    headers,
    body: createMergePatch(base, body),
  };
};

export const MAKERS: readonly (readonly [number, Maker])[] = [
  ...OBJECT_WRITES.map(([weight, maker]) => [weight * 3, maker] as const),
  [8, create],
  [14, throughSubresource],
  [10, get],
  [4, list],
  [6, remove],
  [1, (turn) => ({ method: 'DELETE', path: selection(turn) })],
];
