// kubectl edit: a GET, the editor, then a patch of what was changed there. The patch names no version.
import type { KubeObject } from '../../../apiserver/index.ts';
import { print } from '../../../go/print.ts';
import { equal, hasKeys, type Json } from '../../../json/json.ts';
import { objectIn, textIn } from '../../../json/loose.ts';
import { isSuccess } from '../../http.ts';
import { Failure, messageOf } from '../base/failure.ts';
import { SWITCH, VALIDATE_FLAG, VALUE } from '../base/flags.ts';
import { otherNamespace, withLastApplied, withMetadata } from '../base/manifests.ts';
import { obtain } from '../base/needs.ts';
import { twoWayPatch } from '../base/patches.ts';
import { findAll } from '../base/selection.ts';
import { accepted, type Subcommand } from '../base/session.ts';
import { pathTo, quotedName } from '../base/subject.ts';
import { nameOf, printObject } from '../print/objects.ts';

function identityOf(object: Json) {
  const { apiVersion, kind, metadata } = objectIn(object);
  return [apiVersion, kind, objectIn(metadata).name];
}

export const edit: Subcommand = {
  flags: {
    ...VALIDATE_FLAG,
    output: { short: 'o' },
    'field-manager': VALUE,
    'save-config': SWITCH,
    subresource: VALUE,
  },
  formats: ['yaml', 'json'],
  *run(session) {
    const subresource = session.flags.text('subresource');
    const [found, second] = yield* findAll(session, { subresource, takesAll: true });
    if (session.failures.length > 0) return;
    if (!found) throw new Failure('edit cancelled, no objects found');
    if (second) throw new Failure('kuberace edits one object at a time. Name it, as in deploy/web');

    const object = withMetadata(found.object, { managedFields: undefined });
    const saved = yield* obtain({ kind: 'edit', object });
    if (equal(saved, object)) return session.complain('Edit cancelled, no changes made.');
    if (!equal(identityOf(saved), identityOf(object)))
      throw new Failure('At least one of apiVersion, kind and name was changed');
    const { namespace = found.namespace, uid } = objectIn(objectIn(saved).metadata);
    if (found.namespace && namespace !== found.namespace) throw otherNamespace(textIn(namespace), found.namespace);
    if (uid !== object.metadata.uid) throw new Failure(`no original object found for the uid ${print(uid)}`);
    const edited = withMetadata(saved as KubeObject, { managedFields: found.object.metadata.managedFields });
    const wanted = session.flags.isOn('save-config') ? withLastApplied(edited) : edited;
    const patch = twoWayPatch(found.resource, found.object, wanted);
    if (!hasKeys(patch.body)) return session.say(`${nameOf(object)} skipped`);

    const query = session.validatingQuery('kubectl-edit');
    const answer = yield* session.send(
      { verb: 'patch', path: pathTo(found, subresource), query, ...patch },
      { read: found.object },
    );
    if (isSuccess(answer.status)) return printObject(session, accepted(answer), 'edited');
    if (answer.status === 404) throw new Failure(`${quotedName(found)} could not be found on the server`, answer);
    if (answer.status !== 422)
      throw new Failure(`${quotedName(found)} could not be patched: ${messageOf(answer)}`, answer);
    // Here kubectl opens the editor again, and a step has nothing more to change there.
    session.complain(`error: ${quotedName(found)} is invalid`);
    throw new Failure('Edit cancelled, no valid changes were saved.', answer);
  },
};
