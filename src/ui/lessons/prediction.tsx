import type { Lesson } from '../../scenario/lesson/index.ts';
import { Button } from '../controls/button.tsx';
import { Icon } from '../controls/icon.tsx';
import { Paragraphs, Prose } from '../controls/prose.tsx';

const SKIPPED = -1;

type Props = NonNullable<Lesson['prediction']> & {
  chosen: number | undefined;
  onChoose: (choice: number | undefined) => void;
};

export function Prediction({ question, choices, answer, chosen, onChoose }: Props) {
  const isOpen = chosen === undefined;
  const verdict = chosen === answer ? 'Right.' : chosen === SKIPPED ? '' : 'Not quite.';
  return (
    <section className="stack prose" aria-label="Predict">
      <h2>Predict</h2>
      <Paragraphs>{question}</Paragraphs>
      {choices.map((choice, index) => {
        const tone = isOpen ? undefined : index === answer ? 'good' : index === chosen ? 'bad' : undefined;
        return (
          <button
            key={index}
            type="button"
            className="choice"
            data-tone={tone}
            aria-disabled={!isOpen}
            onClick={() => isOpen && onChoose(index)}
          >
            <span>
              <Prose>{choice}</Prose>
            </span>
            {tone && (
              <small>
                <Icon name={tone === 'good' ? 'check' : 'cross'} />
                {tone === 'good' ? 'What happens' : 'Your guess'}
              </small>
            )}
          </button>
        );
      })}
      <div className="row">
        <output>{!isOpen && `${verdict} The run below shows why.`}</output>
        <Button variant="link" onClick={() => onChoose(isOpen ? SKIPPED : undefined)}>
          {isOpen ? 'Just show me' : 'Ask me again'}
        </Button>
      </div>
    </section>
  );
}
