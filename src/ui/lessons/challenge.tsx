import { useEffect, useMemo, useState } from 'react';
import { type Link, parseScenario } from '../../scenario/index.ts';
import { type Challenge, type Grade, permissionsText } from '../../scenario/lesson/index.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { ScenarioViews } from '../composer/scenario-views.tsx';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Paragraphs, Prose } from '../controls/prose.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { type Job, useJob } from '../results/jobs.ts';
import { RunResults } from '../results/run-results.tsx';
import { ShownRun } from '../results/shown-run.tsx';
import { newSavedId, saveScenario } from '../state/saved-work.ts';
import { EarlierAttempts } from './earlier-attempts.tsx';
import { GradeView } from './grade-view.tsx';
import { Help } from './help.tsx';
import { noteProgress, setAside, useLessonProgress } from './progress.ts';
import { inTodaysChallenge, isOutdated } from './saved-attempt.ts';
import { StepReference } from './step-reference.tsx';

interface Props {
  id: string;
  /** The lesson's text. */
  lesson: string;
  challenge: Challenge;
}

/** The scenario that a counterexample is an order of, if that is not the attempt as it stands. */
function otherScenarioOf(counterexample: Grade['counterexample']) {
  if (!counterexample?.trial && !counterexample?.concurrency) return undefined;
  const scenario = parseScenario(counterexample.source);
  const { concurrency = scenario.server.concurrency } = counterexample;
  return { ...scenario, server: { ...scenario.server, concurrency } };
}

function rulesOf({ kind, edit, may }: Challenge): string {
  if (kind === 'break') return 'Drag a step along the timeline, or select it and use Earlier and Later.';
  const limits = may ? `, which may ${permissionsText(may)}` : '';
  return `Edit ${new Intl.ListFormat('en').format(edit)}${limits}. Removing a check or the work is no fix.`;
}

export function ChallengeView({ id, lesson, challenge }: Props) {
  const isFix = challenge.kind === 'fix';
  const progress = useLessonProgress(id);
  const { attempt: saved, solved, seen } = progress;
  const isOld = isOutdated(challenge, progress);
  const own = useMemo(() => (saved && isOld ? inTodaysChallenge(challenge, saved) : saved), [challenge, saved, isOld]);
  /** While it is shown, the solution stands in for the person's attempt. Changes to it are saved under `savedId`. */
  const [solution, setSolution] = useState<Link & { savedId: string }>();
  const showsSolution = solution !== undefined;
  const [job, setJob] = useState<Job<'grade'>>();
  const { source, order }: Link = solution ?? own ?? { source: challenge.scenario.source };
  const parsed = useMemo(() => orMistake(() => parseScenario(source)), [source]);
  const [scenario, error] = parsed instanceof ScenarioError ? [undefined, parsed] : [parsed];

  const grading = useJob(job);
  const grade = grading.result;
  const counterexample = grade?.counterexample;
  const trial = useMemo(() => otherScenarioOf(counterexample), [counterexample]);
  const shown = trial || scenario;
  useEffect(() => {
    if (grade?.verdict === 'passed') noteProgress(id, showsSolution ? { seen: true } : { solved: true });
  }, [id, grade, showsSolution]);

  const { title, source: madeFor } = challenge.scenario;
  function show(isShown: boolean) {
    setSolution(isShown ? { source: challenge.solution.scenario.source, savedId: newSavedId() } : undefined);
    setJob(undefined);
  }
  function change(attempt: Link) {
    if (solution) {
      setSolution({ ...attempt, savedId: solution.savedId });
      const { source: text, order } = attempt;
      saveScenario({
        id: solution.savedId,
        lesson: id,
        title: `${title} (the solution, changed)`,
        text,
        order,
        madeFor,
      });
    } else {
      if (saved && isOld) setAside(id, title, saved, progress.madeFor);
      noteProgress(id, { attempt, madeFor });
    }
    setJob(undefined);
  }
  /** Starts over, or goes on from an earlier attempt. The present one stays if it cannot be set aside. */
  function replace(attempt: Link | undefined, itsChallenge?: string) {
    if (saved && !setAside(id, title, saved, progress.madeFor)) return;
    noteProgress(id, { attempt, madeFor: itsChallenge });
    show(false);
  }

  return (
    <section className="stack challenge" aria-label="Challenge">
      <div className="stack prose">
        <div className="row">
          <h2>{isFix ? 'Fix it' : 'Break it'}</h2>
          {solved && (
            <span className="badge" data-tone="good">
              solved
            </span>
          )}
          {seen && !solved && <span className="badge">solution seen</span>}
        </div>
        <Paragraphs>{challenge.task}</Paragraphs>
        <p className="muted">
          <Prose>{rulesOf(challenge)}</Prose>
        </p>
        {isFix && <StepReference />}
      </div>
      <div className={isFix ? 'workbench' : 'stack'}>
        {isFix && (
          <ScenarioViews
            className="card stack attempt-editor"
            first="yaml"
            source={source}
            opensAt={['clients', challenge.edit[0] ?? '']}
            onChange={(text) => change({ source: text })}
          />
        )}
        <div className="stack">
          <div className="row">
            <Button
              variant="primary"
              disabled={!scenario}
              onClick={() => setJob({ name: 'grade', input: { lesson, attempt: { source, order } } })}
            >
              {isFix ? 'Check my fix' : 'Check this order'}
            </Button>
            <Help {...{ challenge, showsSolution }} onSolution={show}>
              {own && !showsSolution && (
                <Button variant="quiet" onClick={() => replace(undefined)}>
                  Start over
                </Button>
              )}
              <EarlierAttempts lesson={id} onRestore={replace} />
            </Help>
          </div>
          <div aria-live="polite">{job && <GradeView {...grading} onCancel={() => setJob(undefined)} />}</div>
          {error && (
            <Callout tone="bad">
              <p>
                <strong>The scenario has a mistake.</strong> <Prose>{error.message}</Prose>
              </p>
            </Callout>
          )}
          {shown && (
            <ShownRun
              scenario={shown}
              order={counterexample?.order ?? order}
              status={
                counterexample && (
                  <span className="muted">An order that fails{counterexample.trial && ', in that trial'}</span>
                )
              }
              onReorder={trial ? undefined : (next) => change({ source, order: next })}
            >
              {(viewed) => (
                <>
                  <div className="card">
                    <RunResults {...viewed} />
                  </div>
                  <Inspector {...viewed} />
                </>
              )}
            </ShownRun>
          )}
        </div>
      </div>
    </section>
  );
}
