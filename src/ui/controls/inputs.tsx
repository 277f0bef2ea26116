// Labelled controls. They know nothing of the scenario.
import { type ReactNode, useId, useState } from 'react';
import { usePause, useTyping } from '../browser/typing.ts';
import { Prose } from './prose.tsx';
import './inputs.css';

function Labelled({ id, label, wide, children }: { id: string; label: string; wide?: boolean; children: ReactNode }) {
  return (
    <div className={wide ? 'field wide' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {children}
    </div>
  );
}

export interface TextProps {
  label: string;
  placeholder?: string;
  suggestions?: readonly string[];
  wide?: boolean;
  /** Words for people, where it would otherwise be code. */
  prose?: boolean;
  /** Several lines. */
  long?: boolean;
  /** Enter starts a new line. */
  paragraphs?: boolean;
  /** It is saved at each pause in typing, as prose always is. Half of a name would only be a mistake. */
  live?: boolean;
}

interface TextInputProps extends TextProps {
  value: string;
  /** Called on Enter and on leaving the field. */
  onCommit: (text: string) => void;
  /** Why a text cannot be taken. */
  refuse?: (text: string) => string | undefined;
  /** What is wrong with the `value`. */
  problem?: string;
}

export function TextInput({
  label,
  value,
  onCommit,
  refuse,
  placeholder,
  suggestions,
  wide,
  prose,
  long,
  paragraphs,
  live = prose,
  problem,
}: TextInputProps) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const refusal = typed === undefined ? undefined : refuse?.(typed.trim());
  function commit() {
    if (typed === undefined || refusal) return;
    setTyped(undefined);
    if (typed.trim() !== value) onCommit(typed.trim());
  }
  const complaint = refusal ?? problem;
  usePause(live ? typed : undefined, () => {
    if (typed !== undefined && !refusal && typed.trim() !== value) onCommit(typed.trim());
  });
  useTyping(commit);
  const Control = long ? 'textarea' : 'input';
  return (
    <Labelled id={id} label={label} wide={wide}>
      <Control
        id={id}
        className={prose ? 'input' : 'input code'}
        value={typed ?? value}
        placeholder={placeholder}
        list={suggestions && `${id}-list`}
        aria-invalid={Boolean(complaint)}
        aria-describedby={complaint && `${id}-refusal`}
        spellCheck={Boolean(prose)}
        autoCapitalize="off"
        autoComplete="off"
        onChange={(event) => setTyped(event.target.value)}
        onBlur={commit}
        onKeyDown={({ key, shiftKey, nativeEvent }) => {
          if (key === 'Escape' && !live) setTyped(undefined);
          if (key !== 'Enter' || paragraphs || shiftKey || nativeEvent.isComposing) return;
          nativeEvent.preventDefault();
          commit();
        }}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion}>{suggestion}</option>
          ))}
        </datalist>
      )}
      {complaint && (
        <small id={`${id}-refusal`} className="toned" data-tone="bad" role="alert">
          <Prose>{complaint}</Prose>
        </small>
      )}
    </Labelled>
  );
}

interface SelectProps<T> {
  label: string;
  value: string;
  options: readonly (readonly [value: T, label: string])[];
  onChange: (value: T) => void;
  wide?: boolean;
}

export function Select<T extends string>({ label, value, options, onChange, wide }: SelectProps<T>) {
  const id = useId();
  return (
    <Labelled id={id} label={label} wide={wide}>
      <select id={id} className="input" value={value} onChange={(event) => onChange(event.target.value as T)}>
        {!options.some(([option]) => option === value) && <option disabled>{value}</option>}
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

interface CheckboxProps {
  label: string;
  hint?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps) {
  const id = useId();
  return (
    <div className="checkbox">
      <input
        id={id}
        type="checkbox"
        checked={checked}
        aria-describedby={hint && `${id}-hint`}
        onChange={(event) => onChange(event.target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
