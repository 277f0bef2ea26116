import type { Grade } from '../../scenario/lesson/index.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Prose } from '../controls/prose.tsx';
import type { JobState } from '../results/jobs.ts';
import type { Tone } from '../theme/colours.ts';

const TONES: Record<Grade['verdict'], Tone> = { passed: 'good', failed: 'bad', refused: 'warn', undecided: 'warn' };

export function GradeView({ progress, result, failure, onCancel }: JobState<'grade'> & { onCancel: () => void }) {
  if (failure) {
    return (
      <Callout tone="bad">
        <p>It could not be checked. {failure}</p>
      </Callout>
    );
  }
  if (!result) {
    return (
      <Callout tone="plain" aria-busy>
        <div className="row">
          Checking…{progress && ` ${progress.states.toLocaleString('en')} states so far`}
          <Button variant="link" onClick={onCancel}>
            Cancel
          </Button>
        </div>
      </Callout>
    );
  }
  return (
    <Callout tone={TONES[result.verdict]} data-verdict={result.verdict}>
      <h3 className="headline">{result.headline}</h3>
      {result.details.map((detail, index) => (
        <p key={index}>
          <Prose>{detail}</Prose>
        </p>
      ))}
    </Callout>
  );
}
