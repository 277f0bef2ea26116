import type { ReactNode } from 'react';
import type { Lesson } from '../../scenario/lesson/index.ts';
import { Paragraphs } from '../controls/prose.tsx';
import { ChallengeView } from './challenge.tsx';
import { Prediction } from './prediction.tsx';
import { noteProgress, useLessonProgress } from './progress.ts';
import { Runs } from './runs.tsx';

interface Props {
  /** What its progress is kept under. */
  id: string;
  lesson: Lesson;
  place: string;
  /** Links to go on with. */
  children: ReactNode;
}

/** Nothing that would give the answer away is shown until the prediction is made or skipped. */
export function LessonView({ id, lesson, place, children }: Props) {
  const { predicted } = useLessonProgress(id);
  const { title, intro, prediction, challenge } = lesson;
  return (
    <main className="lesson-page">
      <title>{`${title} · kuberace`}</title>
      <div className="stack prose">
        <div className="eyebrow">{place}</div>
        <h1>{title}</h1>
        <Paragraphs>{intro}</Paragraphs>
      </div>
      {prediction && (
        <Prediction {...prediction} chosen={predicted} onChoose={(choice) => noteProgress(id, { predicted: choice })} />
      )}
      {(!prediction || predicted !== undefined) && (
        <>
          <Runs id={id} lesson={lesson} />
          {challenge && <ChallengeView id={id} lesson={lesson.source} challenge={challenge} />}
        </>
      )}
      <nav className="row lesson-links" aria-label="More lessons">
        {children}
      </nav>
    </main>
  );
}
