import { useCallback, useState } from 'react';
import { mergePatch, parseYamlDocuments } from '../../apiserver/index.ts';
import { diff } from '../../json/diff.ts';
import { hasKeys, isObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { OTHER_DOCUMENT } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Problem } from '../editor/code-editor.tsx';
import { toYaml } from '../editor/object-yaml.ts';
import { startsWith } from '../editor/paths.ts';
import { firstLineOf, placeInObject } from '../editor/problems.ts';
import { manifestShape } from '../editor/scenario-shape.ts';
import { yamlProblems } from '../editor/yaml-problems.ts';
import { type Change, changeTo } from './change.ts';
import { FormEditor } from './form-editor.tsx';
import { useForm } from './form.ts';
import { rememberChange } from './last-change.ts';
import { payloadFor, writeChange } from './write-change.ts';

const objectOf = (text: string) => parseYamlDocuments(text)[0];

const lineOf = (text: string, path: SourcePath) => firstLineOf(text, [OTHER_DOCUMENT, 0, ...path]);

/** The object as it was read, with the step's change made. Editing it rewrites the step. */
export function ObjectField({ path, change }: { path: SourcePath; change: Change }) {
  const { outline, problems, get, edit } = useForm();
  const value = toYaml(change.after);
  const [firstChange] = useState(() => {
    const [field] = diff(change.before, change.after);
    return field && lineOf(value, field.path);
  });

  const step = objectIn(get(path));
  const changeIn = (text: string) => ({ ...change, after: objectIn(mergePatch(undefined, objectOf(text) ?? {})) });

  function refuse(text: string): Problem[] {
    const unreadable = yamlProblems(text);
    if (unreadable.length > 0) return unreadable;
    if (!isObject(objectOf(text))) return [{ message: 'This must be the whole object, with your changes.' }];
    const rewritten = { ...step, body: undefined, set: undefined, ...payloadFor(step, changeIn(text)) };
    if (changeTo(change.before, outline, rewritten)) return [];
    return [{ message: 'This kind of request cannot say that. Does an item of a list lack its name?' }];
  }

  const problemsIn = useCallback(
    (text: string) =>
      problems
        .filter((problem) => problem.path && startsWith(problem.path, path))
        .map((problem) => {
          const place = placeInObject(objectIn(objectOf(text)), problem, path);
          return { message: problem.message, position: place && lineOf(text, place) };
        }),
    [problems, path],
  );

  function save(text: string): string {
    const edited = changeIn(text);
    let shown = value;
    edit((draft) => {
      writeChange(draft, path, edited);
      const written = objectIn(draft.get(path));
      rememberChange(path, written, edited);
      shown = toYaml(changeTo(change.before, outline, written)?.after ?? edited.after);
    });
    return shown;
  }

  const sent = step.set ?? step.body;
  const isEmpty = typeof sent !== 'object' || sent === null || !hasKeys(sent);
  return (
    <>
      <FormEditor
        label={`The object as ${path[1]} wants it`}
        selection={firstChange}
        shapeOf={(manifest) => manifestShape(outline.cluster, manifest)}
        {...{ value, refuse, problemsIn, save }}
      />
      <div className="field wide derived">
        <span>{step.from === undefined ? 'So it sends' : 'So it changes, in the copy that it read'}</span>
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it. */}
        <pre tabIndex={0}>{isEmpty ? 'nothing' : toYaml(sent)}</pre>
      </div>
    </>
  );
}
