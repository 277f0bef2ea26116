// Controls that are bound to one place in the scenario.
import { useCallback, useMemo } from 'react';
import type { Json } from '../../json/json.ts';
import { OTHER_DOCUMENT } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import { Checkbox, TextInput, type TextProps } from '../controls/inputs.tsx';
import type { ShapeOf } from '../editor/complete.ts';
import { itemsOf, startsWith, textOf } from '../editor/paths.ts';
import { firstLineOf } from '../editor/problems.ts';
import { yamlProblems } from '../editor/yaml-problems.ts';
import { FormEditor } from './form-editor.tsx';
import { useForm } from './form.ts';
import { fragmentOf, readFragment } from './fragment.ts';

const scalarOf = (text: string): Json => (/^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text);

/** What a person typed, as the value to write. Nothing typed removes the key. */
export function parseInput(text: string, list?: boolean): Json | undefined {
  if (text === '') return undefined;
  return list
    ? text
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(scalarOf)
    : scalarOf(text);
}

export const showInput = (value: Json | undefined, list?: boolean) =>
  list ? itemsOf(value).map(textOf).join(', ') : textOf(value);

interface TextFieldProps extends TextProps {
  path: SourcePath;
  /** Several values, with commas between them. */
  list?: boolean;
  /** The key says what its step or check is, so it cannot be removed. */
  required?: boolean;
}

export function TextField({ path, list, required, ...input }: TextFieldProps) {
  const { get, edit, problems } = useForm();
  return (
    <TextInput
      {...input}
      value={showInput(get(path), list).trim()}
      problem={problems.find(({ path: at }) => at && startsWith(at, path))?.message}
      refuse={(text) => (required && !text ? 'This cannot be empty.' : undefined)}
      onCommit={(text) => edit((draft) => draft.set(path, parseInput(text, list)))}
    />
  );
}

interface FlagProps {
  path: SourcePath;
  label: string;
  hint?: string;
  /** What is written when the box is ticked. */
  value?: Json;
  /** Maps that an unticked box leaves empty are removed, up to here. */
  top: SourcePath;
}

export function FlagField({ path, value = true, top, ...box }: FlagProps) {
  const { get, edit } = useForm();
  return (
    <Checkbox
      {...box}
      checked={get(path) === value}
      onChange={(on) => edit((draft) => (on ? draft.set(path, value) : draft.prune(path, top)))}
    />
  );
}

interface YamlFieldProps {
  path: SourcePath;
  label: string;
  placeholder?: string;
  shapeOf?: ShapeOf;
  /** Emptying the editor leaves an empty map, where it would otherwise remove the key. */
  required?: boolean;
}

export function YamlField({ path, required, ...editor }: YamlFieldProps) {
  const { source, problems, edit } = useForm();
  const value = useMemo(() => fragmentOf(source, path), [source, path]);
  const problemsIn = useCallback(
    (text: string) =>
      problems.flatMap(({ message, path: at }) =>
        at && startsWith(at, path)
          ? [{ message, position: firstLineOf(text, [OTHER_DOCUMENT, 0, ...at.slice(path.length)]) }]
          : [],
      ),
    [problems, path],
  );
  function save(text: string) {
    const edited = edit((draft) => draft.set(path, readFragment(text) ?? (required ? {} : undefined)));
    return fragmentOf(edited, path);
  }
  return <FormEditor {...editor} {...{ value, problemsIn, save }} refuse={yamlProblems} />;
}
