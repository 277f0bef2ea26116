import { useMemo, useState } from 'react';
import { Callout } from '../controls/callout.tsx';
import { Prose } from '../controls/prose.tsx';
import { useJob } from '../results/jobs.ts';
import { lessonText } from '../state/lesson-text.ts';
import { useWork } from '../state/work.ts';

/** What is untrue in the lesson that is being written. Finding out takes a search, so the last answer stays meanwhile. */
export function LessonFlaws() {
  const draft = useWork((work) => work.draft);
  const isReadable = useWork(({ error }) => !error);
  const { result, failure } = useJob(
    useMemo(() => (isReadable ? { name: 'flaws' as const, input: lessonText(draft) } : undefined), [isReadable, draft]),
  );
  const [last, setLast] = useState<readonly string[]>([]);
  if (result && result !== last) setLast(result);
  const flaws = failure ? [`It could not be tested. ${failure}`] : last;
  if (flaws.length === 0) return null;
  return (
    <Callout tone="warn" className="callout lesson-flaws" aria-live="polite" aria-busy={!result && !failure}>
      <strong>This lesson is not ready.</strong>
      {flaws.map((flaw, index) => (
        <p key={index}>
          <Prose>{flaw}</Prose>
        </p>
      ))}
    </Callout>
  );
}
