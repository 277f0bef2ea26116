import { useEffect, useRef } from 'react';
import type { FieldProps } from './code-editor.tsx';

/** The editor as a text area: until Monaco has loaded, and on touch screens, which Monaco does not support. */
export function PlainField({ label, loaded, placeholder, problems, reveal, onInput }: FieldProps) {
  const area = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    if (area.current) area.current.value = loaded.text;
  }, [loaded]);

  useEffect(() => {
    if (!area.current || !reveal?.focus) return;
    const lines = area.current.value.split('\n');
    const offsetOf = (line: number, column: number) => [...lines.slice(0, line - 1), ''].join('\n').length + column - 1;
    const { line, column, endLine, endColumn } = reveal.position;
    area.current.setSelectionRange(offsetOf(line, column), offsetOf(endLine, endColumn));
    area.current.focus();
  }, [reveal]);

  return (
    <textarea
      ref={area}
      className="code-field"
      aria-label={label}
      aria-invalid={problems.length > 0}
      placeholder={placeholder}
      rows={6}
      wrap="off"
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
      onChange={(event) => onInput(event.target.value)}
    />
  );
}
