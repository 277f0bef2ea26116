// kubectl patch: a GET, which only serves to say "no change", and the patch as it was typed.
import { type KubeObject, mergePatch, parseYamlDocuments, Refusal, YamlSyntaxError } from '../../../apiserver/index.ts';
import { jsonPatch } from '../../../apiserver/patch/json-patch.ts';
import { strategicPatch } from '../../../apiserver/patch/strategic.ts';
import { quote } from '../../../go/print.ts';
import { equal } from '../../../json/json.ts';
import { itemsIn, objectIn } from '../../../json/loose.ts';
import { printJson, readJson } from '../../../json/text.ts';
import { contentTypeOf } from '../../http.ts';
import { PATCH_TYPES, type PatchType } from '../../verbs.ts';
import { Failure, messageOf } from '../base/failure.ts';
import { FILE_FLAG, VALUE, WRITE_FLAGS } from '../base/flags.ts';
import { visit } from '../base/selection.ts';
import { accepted, type Session, type Subcommand } from '../base/session.ts';
import { type Found, pathTo } from '../base/subject.ts';
import { printObject } from '../print/objects.ts';

/** Text that looks like JSON is sent as it is, for the server to judge. */
function patchIn(text: string): string {
  try {
    return /^\s*\{/.test(text) ? text : printJson(parseYamlDocuments(text)[0] ?? null);
  } catch (error) {
    throw error instanceof YamlSyntaxError ? new Failure(`unable to parse ${quote(text)}: ${error.message}`) : error;
  }
}

function patchedLocally({ resource, object }: Found, type: PatchType, text: string): KubeObject {
  try {
    const patch = readJson(text);
    if (type === 'strategic') return strategicPatch(object, objectIn(patch), resource.schema) as KubeObject;
    return (type === 'merge' ? mergePatch(object, patch) : jsonPatch(object, itemsIn(patch))) as KubeObject;
  } catch (error) {
    throw error instanceof Refusal || error instanceof SyntaxError ? new Failure(error.message) : error;
  }
}

const report = (session: Session, { object }: Found, patched: KubeObject) =>
  printObject(session, patched, equal(patched, object) ? 'patched (no change)' : 'patched');

export const patch: Subcommand = {
  flags: { ...FILE_FLAG, ...WRITE_FLAGS, patch: { short: 'p' }, type: VALUE, subresource: VALUE },
  *run(session) {
    const { flags } = session;
    const [text, asked = 'strategic', subresource] = ['patch', 'type', 'subresource'].map((name) => flags.text(name));
    if (!text) throw new Failure('must specify --patch or --patch-file containing the contents of the patch');
    const type = PATCH_TYPES.find((each) => each === asked.toLowerCase());
    if (!type) throw new Failure(`--type must be one of [json merge strategic], not ${quote(asked)}`);
    const [body, query] = [patchIn(text), session.writeQuery('kubectl-patch')];
    yield* visit(session, { subresource }, function* (found) {
      if (session.dryRun === 'client') return report(session, found, patchedLocally(found, type, body));
      const answer = yield* session.send({ verb: 'patch', type, path: pathTo(found, subresource), query, body });
      if (answer.status === 415) {
        const { group, version, info } = found.resource;
        const kind = `${group}/${version}, Kind=${info.kind}`;
        throw new Failure(`${contentTypeOf('patch', type)} is not supported by ${kind}: ${messageOf(answer)}`, answer);
      }
      report(session, found, accepted(answer));
    });
  },
};
