// kubectl apply --server-side: one PATCH, and more if the object was last applied on the client's side.
import type { meta } from '../../../apiserver/generated/types.ts';
import type { KubeObject } from '../../../apiserver/index.ts';
import { equal, isObject, type JsonObject, own, setOwn } from '../../../json/json.ts';
import { objectIn } from '../../../json/loose.ts';
import { isSuccess } from '../../http.ts';
import { Failure, messageOf } from '../base/failure.ts';
import { LAST_APPLIED, type Manifest } from '../base/manifests.ts';
import type { Work } from '../base/needs.ts';
import { accepted, type Session } from '../base/session.ts';
import { getting, pathTo } from '../base/subject.ts';

type Entry = meta.ManagedFieldsEntry;

const MANAGER = 'kubectl';
const MIGRATION_ATTEMPTS = 5;

const CONFLICT_ADVICE = `Please review the fields above--they currently have other managers. Here
are the ways you can resolve this warning:
* If you intend to manage all of these fields, please re-run the apply
  command with the \`--force-conflicts\` flag.
* If you do not intend to manage all of the fields, please edit your
  manifest to remove references to the fields that should keep their
  current managers.
* You may co-own fields by updating your manifest to match the existing
  value; in this case, you'll become the manager if the other manager(s)
  stop managing the field (remove it from their configuration).
See https://kubernetes.io/docs/reference/using-api/server-side-apply/#conflicts`;

function ownsLastApplied({ fieldsV1 }: Entry): boolean {
  return `f:${LAST_APPLIED}` in objectIn(objectIn(objectIn(fieldsV1)['f:metadata'])['f:annotations']);
}

/** In `fieldsV1`, an empty map is a member, and one with children is a member only if it has the key `.`. */
function union(a: JsonObject, b: JsonObject): JsonObject {
  const all = { ...a };
  for (const [key, right] of Object.entries(b)) {
    const left = own(a, key);
    if (!isObject(left) || !isObject(right) || equal(left, right)) setOwn(all, key, right);
    else setOwn(all, key, { ...((equal(left, {}) || equal(right, {})) && { '.': {} }), ...union(left, right) });
  }
  return all;
}

/** The entries once the applier has taken over from whoever applied on the client's side. */
function migrated(entries: readonly Entry[], manager: string): Entry[] {
  const isUpdate = ({ operation, subresource }: Entry) => operation === 'Update' && !subresource;
  const former = entries.filter((entry) => isUpdate(entry) && ownsLastApplied(entry)).map((entry) => entry.manager);
  const isFormer = (entry: Entry) => isUpdate(entry) && former.includes(entry.manager);
  const applier = entries.find(
    (entry) => entry.manager === manager && entry.operation === 'Apply' && !entry.subresource,
  );
  const heir = applier ?? entries.find(isFormer);
  const inherited = entries.filter((entry) => isFormer(entry) && entry.apiVersion === heir?.apiVersion);
  return entries.flatMap((entry) => {
    if (entry !== heir) return isFormer(entry) ? [] : [entry];
    const fieldsV1 = inherited.map((each) => objectIn(each.fieldsV1)).reduce(union, objectIn(entry.fieldsV1));
    return [{ ...entry, manager, operation: 'Apply', fieldsV1 }];
  });
}

/** Gives the annotation an owner of its own, so that it outlives the migration. Nothing means that this failed. */
function* keepLastApplied(session: Session, subject: Manifest, object: KubeObject): Work<KubeObject | undefined> {
  const { apiVersion, kind, metadata } = object;
  const { name, namespace, managedFields = [] } = metadata;
  const value = metadata.annotations?.[LAST_APPLIED];
  const isKept = managedFields.some((entry) => entry.operation === 'Apply' && ownsLastApplied(entry));
  if (value === undefined || isKept || (session.flags.text('field-manager') ?? MANAGER) !== MANAGER) return object;
  const answer = yield* session.send({
    verb: 'apply',
    path: pathTo(subject),
    query: { ...session.validatingQuery(MANAGER), fieldManager: 'kubectl-last-applied' },
    body: { apiVersion, kind, metadata: { annotations: { [LAST_APPLIED]: value }, name, namespace } },
  });
  if (isSuccess(answer.status)) return accepted(answer);
  session.complain(
    `Warning: failed to migrate ${LAST_APPLIED} for Server-Side Apply. This is non-fatal and will be retried next time you apply. Error: ${messageOf(answer)}`,
  );
  return undefined;
}

/** Gives the object if its owners had to be rewritten, and were. */
function* migrate(session: Session, subject: Manifest, object: KubeObject): Work<KubeObject | undefined> {
  const query = session.validatingQuery(MANAGER);
  for (let attempt = 1, current = object; ; attempt++) {
    const { managedFields = [], resourceVersion } = current.metadata;
    const value = migrated(managedFields, query.fieldManager ?? MANAGER);
    if (equal(value, managedFields)) return undefined;
    const body = [
      { op: 'replace', path: '/metadata/managedFields', value },
      { op: 'replace', path: '/metadata/resourceVersion', value: resourceVersion },
    ];
    const answer = yield* session.send({ verb: 'patch', type: 'json', path: pathTo(subject), query, body });
    if (isSuccess(answer.status)) return accepted(answer);
    if (answer.status !== 409 || attempt === MIGRATION_ATTEMPTS) {
      session.complain(
        `Warning: server rejected managed fields migration to Server-Side Apply. This is non-fatal and will be retried next time you apply. Error: ${messageOf(answer)}`,
      );
      return undefined;
    }
    current = yield* session.call(getting(subject));
  }
}

export function* applyOnServer(session: Session, subject: Manifest): Work<KubeObject> {
  if (!subject.name) throw new Failure('resource name may not be empty');
  const query = { ...session.validatingQuery(MANAGER), force: String(session.flags.isOn('force-conflicts')) };
  const request = { verb: 'apply', path: pathTo(subject), query, body: subject.manifest } as const;
  const answer = yield* session.send(request);
  if (answer.status === 409) throw new Failure(`${messageOf(answer)}\n${CONFLICT_ADVICE}`, answer);
  const applied = accepted(answer);
  const kept = yield* keepLastApplied(session, subject, applied);
  const taken = kept && (yield* migrate(session, subject, kept));
  if (!taken) return kept ?? applied;
  // Applying again removes the fields that were inherited and are no longer wanted.
  const again = yield* session.send(request);
  if (isSuccess(again.status)) return accepted(again);
  session.complain(
    `Warning: failed to re-apply configuration after performing Server-Side Apply migration. This is non-fatal and will be retried next time you apply. Error: ${messageOf(again)}`,
  );
  return taken;
}
