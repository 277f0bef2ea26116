import { type ReactNode, useState } from 'react';
import type { Challenge } from '../../scenario/lesson/index.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Paragraphs } from '../controls/prose.tsx';

interface Props {
  challenge: Challenge;
  showsSolution: boolean;
  onSolution: (shown: boolean) => void;
  /** More buttons. */
  children: ReactNode;
}

/** Hints, one at a time, and the solution. */
export function Help({ challenge: { hints, solution }, showsSolution, onSolution, children }: Props) {
  const [count, setCount] = useState(0);
  return (
    <>
      {hints.length > 0 && (
        <Button aria-disabled={count >= hints.length} onClick={() => setCount(count + 1)}>
          {count === 0 ? 'Hint' : 'Another hint'}
        </Button>
      )}
      <Button onClick={() => onSolution(!showsSolution)}>
        {showsSolution ? 'Back to my attempt' : 'Show the solution'}
      </Button>
      {children}
      <div className="stack help" aria-live="polite">
        {(showsSolution ? [`**The solution.** ${solution.explanation}`] : hints.slice(0, count)).map((text, index) => (
          <Callout key={index} tone="accent">
            <Paragraphs>{text}</Paragraphs>
          </Callout>
        ))}
      </div>
    </>
  );
}
