import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Position } from '../../text/error.ts';
import type { FieldProps } from './code-editor.tsx';

function rangeOf(text: string, { line, column, endLine, endColumn }: Position): [start: number, end: number] {
  const lines = text.split('\n');
  const offsetOf = (row: number, at: number) => [...lines.slice(0, row - 1), ''].join('\n').length + at - 1;
  return [offsetOf(line, column), offsetOf(endLine, endColumn)];
}

/** The text with the place of each problem marked. An empty place takes in its line, so that it can be seen. */
function marked(text: string, problems: FieldProps['problems']): ReactNode[] {
  const ranges = problems.flatMap(({ position }) => (position ? [rangeOf(text, position)] : []));
  const parts: ReactNode[] = [];
  let done = 0;
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    const lineStart = text.slice(0, start).trimEnd().lastIndexOf('\n') + 1;
    const from = Math.max(text.slice(start, end).trim() ? start : lineStart, done);
    if (end <= from) continue;
    parts.push(text.slice(done, from), <mark key={from}>{text.slice(from, end)}</mark>);
    done = end;
  }
  return [...parts, text.slice(done), '\n'];
}

/** The editor as a text area: until Monaco has loaded, and on touch screens, which Monaco does not support. */
export function PlainField({ label, loaded, placeholder, problems, reveal, onInput }: FieldProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  // A text area cannot mark its own text, so an invisible copy lies behind it and carries the marks.
  const copy = useRef<HTMLPreElement>(null);
  const [typed, setTyped] = useState<{ over: FieldProps['loaded']; text: string }>();
  const text = typed?.over === loaded ? typed.text : loaded.text;

  useEffect(() => {
    if (area.current) area.current.value = loaded.text;
  }, [loaded]);

  useEffect(() => {
    const element = area.current;
    if (!element || !reveal || document.activeElement === element) return;
    const lineHeight = parseFloat(getComputedStyle(element).lineHeight);
    element.scrollTop = reveal.position.line * lineHeight - element.clientHeight / 2;
    if (!reveal.focus) return;
    element.setSelectionRange(...rangeOf(element.value, reveal.position));
    element.focus();
  }, [reveal]);

  return (
    <div className="plain-field">
      <pre ref={copy} aria-hidden="true">
        {problems.length > 0 && marked(text, problems)}
      </pre>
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
        onScroll={({ currentTarget: { scrollLeft, scrollTop } }) =>
          copy.current?.style.setProperty('translate', `${-scrollLeft}px ${-scrollTop}px`)
        }
        onChange={({ target: { value } }) => {
          setTyped({ over: loaded, text: value });
          onInput(value);
        }}
      />
    </div>
  );
}
