import { useCallback, useMemo, useState } from 'react';
import type { SourcePath } from '../../text/error.ts';
import type { Trace } from '../../trace/trace.ts';
import { CodeEditor } from './code-editor.tsx';
import { outlineOf } from './outline.ts';
import { firstLineOf, problemsOf } from './problems.ts';
import { scenarioShape } from './scenario-shape.ts';

export interface ScenarioProps {
  source: string;
  /** An order that was fired or dragged, which the text does not hold. */
  order?: readonly string[];
  /** Gets an order if the edit changes that one too. */
  onChange: (source: string, order?: readonly string[]) => void;
  /** The run of this source, whose refused fields are underlined. */
  trace?: Trace;
  /** The step of the request that is selected on the timeline. */
  selected?: SourcePath;
  /** Offers to make a lesson of it. */
  teaches?: boolean;
  /** Where the text is first scrolled to. */
  opensAt?: SourcePath;
}

/** The whole scenario as text. */
export function ScenarioEditor({ source, onChange, trace, selected, opensAt }: ScenarioProps) {
  const [opening] = useState(() => opensAt && firstLineOf(source, opensAt));
  const selection = useMemo(() => (selected ? firstLineOf(source, selected) : opening), [source, selected, opening]);
  const problemsIn = useCallback(
    (text: string) =>
      problemsOf(outlineOf(text), trace).map(({ message, path, position }) => ({
        message,
        position: path ? firstLineOf(text, path) : position,
      })),
    [trace],
  );
  return (
    <CodeEditor
      fill
      label="Scenario YAML"
      value={source}
      onChange={onChange}
      problemsIn={problemsIn}
      selection={selection}
      revealsAtTop={opening !== undefined}
      shapeOf={(document) => scenarioShape(outlineOf(source), document)}
    />
  );
}
