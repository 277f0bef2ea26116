// kubectl taint. A node's taints are one list without a merge key, so the patch holds all of them.
import type { core } from '../../../apiserver/generated/types.ts';
import { quote } from '../../../go/print.ts';
import { Failure } from '../base/failure.ts';
import { SELECTOR_FLAG, SWITCH, VALIDATE_FLAG, WRITE_FLAGS } from '../base/flags.ts';
import { twoWayPatch } from '../base/patches.ts';
import { visit } from '../base/selection.ts';
import type { Subcommand } from '../base/session.ts';
import { pathTo } from '../base/subject.ts';
import { printWritten } from '../print/objects.ts';
import { unlessEmpty } from './generator.ts';

const isChange = (word: string) => /[=:]|-$/.test(word);

/** From `key=value:Effect`. Only the key is needed. */
function taintIn(text: string): core.Taint {
  const [, key = '', value, effect = ''] = /^([^=:]*)(?:=([^:]*))?(?::(.*))?$/s.exec(text) ?? [];
  return { key, value: value || undefined, effect };
}

const covers = ({ key, effect }: core.Taint, other: core.Taint) =>
  key === other.key && (!effect || effect === other.effect);

export const taint: Subcommand = {
  flags: { ...SELECTOR_FLAG, ...WRITE_FLAGS, ...VALIDATE_FLAG, all: SWITCH, overwrite: SWITCH },
  run(session) {
    const { operands } = session.flags;
    const changes = operands.filter(isChange);
    if (changes.length === 0) throw new Failure('at least one taint update is required');
    const added = changes.filter((word) => !word.endsWith('-')).map(taintIn);
    const removed = changes.filter((word) => word.endsWith('-')).map((word) => word.slice(0, -1));
    const overwrites = session.flags.isOn('overwrite');
    return visit(session, { words: operands.filter((word) => !isChange(word)) }, function* (found) {
      if (found.object.kind !== 'Node')
        throw new Failure(
          `invalid resource type ${found.resource.info.name}, only ["nodes" "no" "node"] are supported`,
        );
      const { spec } = found.object as core.Node;
      const taints = spec.taints ?? [];
      const taken = added.filter((each) => taints.some((old) => covers(each, old))).map(({ key }) => key);
      if (taken.length > 0 && !overwrites)
        throw new Failure(
          `node ${found.name} already has ${taken.join()} taint(s) with same effect(s) and --overwrite is false`,
        );
      const absent = removed.find((text) => !taints.some((old) => covers(taintIn(text), old)));
      if (absent !== undefined) throw new Failure(`taint ${quote(absent)} not found`);
      const kept = taints.filter((old) => ![...added, ...removed.map(taintIn)].some((each) => covers(each, old)));
      const wanted = { ...found.object, spec: { ...spec, taints: unlessEmpty([...added, ...kept]) } };
      const done =
        overwrites || (added.length > 0 && removed.length > 0)
          ? 'modified'
          : added.length > 0
            ? 'tainted'
            : 'untainted';
      const [patch, query] = [
        twoWayPatch(found.resource, found.object, wanted),
        session.validatingQuery('kubectl-taint'),
      ];
      const isLocal = session.dryRun === 'client';
      printWritten(
        session,
        isLocal ? wanted : yield* session.call({ verb: 'patch', path: pathTo(found), query, ...patch }),
        done,
      );
    });
  },
};
