import { useEffect, useMemo, useState } from 'react';
import type { Position } from '../../text/error.ts';
import { usePause, useTyping } from '../browser/typing.ts';
import { Icon } from '../controls/icon.tsx';
import { Prose } from '../controls/prose.tsx';
import type { ShapeOf } from './complete.ts';
import { loadMonaco, useMonaco } from './load-monaco.ts';
import { PlainField } from './plain-field.tsx';
import './editor.css';

export interface Problem {
  readonly message: string;
  readonly position?: Position;
}

/** A field keeps what is typed in it, and takes a text from outside only when `loaded` is a new object. */
export interface FieldProps {
  label: string;
  loaded: { readonly text: string };
  placeholder?: string;
  problems: readonly Problem[];
  reveal?: { readonly position: Position; readonly focus: boolean };
  /** What is revealed becomes the first line shown, even if it was in view. */
  revealsAtTop?: boolean;
  shapeOf?: ShapeOf;
  onInput: (text: string) => void;
}

interface Props extends Pick<FieldProps, 'label' | 'placeholder' | 'shapeOf' | 'revealsAtTop'> {
  value: string;
  /** Called after a pause in typing. Returns the `value` that this text leads to, if that is not the text itself. */
  onChange: (text: string) => string | void;
  problemsIn?: (text: string) => readonly Problem[];
  /** A stretch to select and scroll to. */
  selection?: Position;
  /** Takes its parent's height, where it would otherwise grow with its text. */
  fill?: boolean;
}

export function CodeEditor({ value, onChange, problemsIn, selection, fill, ...field }: Props) {
  const Monaco = useMonaco((monaco) => monaco.Field);
  const [{ Field }, setField] = useState({ Field: Monaco ?? PlainField });
  const [hasFocus, setFocus] = useState(false);
  const [loaded, setLoaded] = useState({ text: value });
  const [typed, setTyped] = useState(value);
  const [reported, setReported] = useState(value);
  const [seen, setSeen] = useState({ value, expected: value });
  const [shown, setShown] = useState<{ selection?: Position; reveal?: FieldProps['reveal'] }>({});

  if (selection !== shown.selection)
    setShown({ selection, reveal: selection && { position: selection, focus: false } });

  if (value !== seen.value) {
    setSeen({ value, expected: value });
    if (value !== seen.expected) {
      setLoaded({ text: value });
      setTyped(value);
      setReported(value);
    }
  }

  // Swapping the field under a person's fingers would lose their cursor, so that waits until they leave it.
  if (Monaco && Field !== Monaco && !hasFocus) {
    setField({ Field: Monaco });
    setLoaded({ text: typed });
  }

  function reportTyped() {
    if (typed === reported) return;
    setReported(typed);
    setSeen({ value, expected: onChange(typed) ?? typed });
  }

  usePause(typed, reportTyped);
  useTyping(reportTyped);
  useEffect(loadMonaco, []);

  const problems = useMemo(() => problemsIn?.(reported) ?? [], [problemsIn, reported]);

  return (
    <div
      className={fill ? 'code-editor fill' : 'code-editor'}
      onFocus={() => setFocus(true)}
      onBlur={() => {
        setFocus(false);
        reportTyped();
      }}
    >
      <Field {...field} loaded={loaded} problems={problems} reveal={shown.reveal} onInput={setTyped} />
      <div className="problems" aria-live="polite">
        {problems.map(({ message, position }, index) => (
          <button
            key={index}
            type="button"
            disabled={!position}
            onClick={() => position && setShown({ selection, reveal: { position, focus: true } })}
          >
            <Icon name="warning" />
            <span>
              {position && <b>Line {position.line}: </b>}
              <Prose>{message}</Prose>
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
