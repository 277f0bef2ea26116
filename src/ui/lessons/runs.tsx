import { useEffect, useMemo, useRef, useState } from 'react';
import { encodeLink } from '../../scenario/index.ts';
import type { Lesson, LessonRun } from '../../scenario/lesson/index.ts';
import { Button } from '../controls/button.tsx';
import { Paragraphs, Prose } from '../controls/prose.tsx';
import { Tabs } from '../controls/tabs.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { useJob } from '../results/jobs.ts';
import { ShownRun } from '../results/shown-run.tsx';
import { Verdict } from '../results/verdict.tsx';
import { ClientsYaml } from './clients-yaml.tsx';
import { noteProgress } from './progress.ts';

/** A claim gets its tick only once it has been tested here, since anyone can write a lesson. */
function Claims({ lesson, run, claims }: { lesson: string; run: number; claims: LessonRun['claims'] }) {
  const { result, failure } = useJob(
    useMemo(() => ({ name: 'claims' as const, input: { lesson, run } }), [lesson, run]),
  );
  return (
    <ul className="verdicts" aria-label="What this run shows" aria-busy={!result && !failure}>
      {claims.map(({ name }, index) => (
        <Verdict key={index} tone={!result ? 'plain' : result[index] ? 'bad' : 'good'}>
          <Prose>{name}</Prose>
          {result?.[index] && (
            <small>
              <strong>This is not true:</strong> <Prose>{result[index]}</Prose>
            </small>
          )}
          {failure && <small>It could not be tested. {failure}</small>}
        </Verdict>
      ))}
    </ul>
  );
}

export function Runs({ id, lesson: { source, runs } }: { id: string; lesson: Lesson }) {
  const [index, setIndex] = useState(0);
  const section = useRef<HTMLElement>(null);
  const [{ scenario, explanation, claims, select, view }, next] = [runs[index]!, runs[index + 1]];
  const href = useMemo(() => `#${encodeLink({ source: scenario.source })}`, [scenario]);
  useEffect(() => {
    if (!next) noteProgress(id, { read: true });
  }, [id, next]);

  function goOn() {
    section.current?.querySelectorAll<HTMLElement>('.tab-row [role="tab"]')[index + 1]?.focus();
    section.current?.scrollIntoView();
  }

  const tabs = runs.map(({ title }, at) => ({ value: String(at), label: `${at + 1}. ${title}` }));
  return (
    <section ref={section} className="stack lesson-runs" aria-label="Runs">
      <h2>See it run</h2>
      <Tabs label="Runs" tabs={tabs} value={String(index)} onChange={(value) => setIndex(Number(value))}>
        <ShownRun key={index} scenario={scenario} select={select} status={<a href={href}>Open in the playground</a>}>
          {(viewed) => (
            <div className="lesson-columns">
              <div className="card stack prose">
                <Paragraphs>{explanation}</Paragraphs>
                <Claims lesson={source} run={index} claims={claims} />
                <ClientsYaml source={scenario.source} />
                {next && (
                  <Button variant="primary" className="next-run" onClick={goOn}>
                    Next: {next.title}
                  </Button>
                )}
              </div>
              <Inspector {...viewed} view={view} />
            </div>
          )}
        </ShownRun>
      </Tabs>
    </section>
  );
}
