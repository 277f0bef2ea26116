import { type ComponentProps, useCallback } from 'react';
import { CodeEditor, type Problem } from '../editor/code-editor.tsx';
import { textOf } from '../editor/paths.ts';
import { useForm } from './form.ts';
import { isAt, setUnsaved, useUnsaved } from './unsaved.ts';

interface Props extends Pick<
  ComponentProps<typeof CodeEditor>,
  'label' | 'placeholder' | 'shapeOf' | 'selection' | 'value'
> {
  /** Why a text cannot go into the scenario. */
  refuse: (text: string) => readonly Problem[];
  /** What is wrong with a text that did. */
  problemsIn: (text: string) => readonly Problem[];
  /** Writes the text to the scenario, and gives the `value` that this leads to. */
  save: (text: string) => string;
}

/** An editor in the open row. A text that is refused is kept until it is mended or discarded. */
export function FormEditor({ value, refuse, problemsIn, save, ...editor }: Props) {
  const { get, open } = useForm();
  const place = { scenario: textOf(get(['title'])), path: open?.path ?? [], label: editor.label, replaces: value };
  const unsaved = useUnsaved().find((each) => isAt(each, place));

  const allProblemsIn = useCallback(
    (text: string) => {
      const refusals = refuse(text).map((problem) => ({ ...problem, message: `Not saved: ${problem.message}` }));
      return refusals.length > 0 ? refusals : problemsIn(text);
    },
    [refuse, problemsIn],
  );

  function onChange(text: string): string {
    const isRefused = refuse(text).length > 0;
    setUnsaved(place, isRefused ? text : undefined);
    return isRefused ? text : save(text);
  }

  return (
    <div className="field wide">
      <span aria-hidden="true">{editor.label}</span>
      <CodeEditor {...editor} value={unsaved?.text ?? value} onChange={onChange} problemsIn={allProblemsIn} />
    </div>
  );
}
