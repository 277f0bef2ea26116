// kubectl patch: a GET, which only serves to say "no change", and the patch as it was typed.
import { printJson } from '../../../json/text.ts';
import { parseYamlDocuments, YamlSyntaxError } from '../../../apiserver/index.ts';
import { quote } from '../../../go/print.ts';
import { equal, type Json } from '../../../json/json.ts';
import { contentTypeOf } from '../../http.ts';
import { PATCH_TYPES } from '../../verbs.ts';
import { Failure, messageOf } from '../base/failure.ts';
import { FILE_FLAG, VALUE, WRITE_FLAGS } from '../base/flags.ts';
import { visit } from '../base/selection.ts';
import { accepted, type Subcommand } from '../base/session.ts';
import { pathTo } from '../base/subject.ts';
import { printObject } from '../print/objects.ts';

/** Text that looks like JSON is sent as it is, for the server to judge. */
function patchIn(text: string): Json {
  try {
    return /^\s*\{/.test(text) ? text : printJson(parseYamlDocuments(text)[0] ?? null);
  } catch (error) {
    throw error instanceof YamlSyntaxError ? new Failure(`unable to parse ${quote(text)}: ${error.message}`) : error;
  }
}

export const patch: Subcommand = {
  flags: { ...FILE_FLAG, ...WRITE_FLAGS, patch: { short: 'p' }, type: VALUE, subresource: VALUE },
  *run(session) {
    const { flags } = session;
    const [text, asked = 'strategic', subresource] = ['patch', 'type', 'subresource'].map((name) => flags.text(name));
    if (!text) throw new Failure('must specify --patch or --patch-file containing the contents of the patch');
    const type = PATCH_TYPES.find((each) => each === asked.toLowerCase());
    if (!type) throw new Failure(`--type must be one of [json merge strategic], not ${quote(asked)}`);
    if (session.dryRun === 'client')
      throw new Failure('kuberace does not support `patch --dry-run=client`. Use --dry-run=server');
    const [body, query] = [patchIn(text), session.writeQuery('kubectl-patch')];
    yield* visit(session, { subresource }, function* (found) {
      const answer = yield* session.send({ verb: 'patch', type, path: pathTo(found, subresource), query, body });
      if (answer.status === 415) {
        const { group, version, info } = found.resource;
        const kind = `${group}/${version}, Kind=${info.kind}`;
        throw new Failure(`${contentTypeOf('patch', type)} is not supported by ${kind}: ${messageOf(answer)}`, answer);
      }
      const patched = accepted(answer);
      printObject(session, patched, equal(patched, found.object) ? 'patched (no change)' : 'patched');
    });
  },
};
