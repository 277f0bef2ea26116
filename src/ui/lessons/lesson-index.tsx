import { useState } from 'react';
import { groupBy } from '../../json/group-by.ts';
import { encodeLink } from '../../scenario/index.ts';
import { findLessons } from '../../scenario/lesson/index.ts';
import { Callout } from '../controls/callout.tsx';
import { Icon } from '../controls/icon.tsx';
import { Prose } from '../controls/prose.tsx';
import { SearchInput } from '../controls/search-input.tsx';
import template from '../starters/lesson.yaml?raw';
import { LESSONS, type Listed } from './catalog.ts';
import { type LessonProgress, useProgress } from './progress.ts';
import { ResetProgress } from './reset-progress.tsx';

const isDone = ({ challenge }: Listed, progress?: LessonProgress) => (challenge ? progress?.solved : progress?.read);

/** `error` is the message by which it was found. */
function Entry({ lesson, progress, error }: { lesson: Listed; progress?: LessonProgress; error?: string }) {
  const done = isDone(lesson, progress);
  return (
    <li>
      <a className="card lesson-entry" href={lesson.href}>
        <span className="lesson-number" data-tone={done ? 'good' : 'plain'}>
          {lesson.number}
        </span>
        <strong>{lesson.title}</strong>
        <span className="muted">
          <Prose>{error ? `Explains \`${error}\`. ${lesson.description}` : lesson.description}</Prose>
        </span>
        <span className="row">
          {lesson.challenge && <span className="badge">{lesson.challenge} it</span>}
          {progress && (
            <span className="badge" data-tone={done ? 'good' : 'accent'}>
              {done && <Icon name="check" />}
              {done ? 'done' : progress.seen ? 'seen' : 'started'}
            </span>
          )}
        </span>
      </a>
    </li>
  );
}

/** `missing` is an address that no lesson has. */
export function LessonIndex({ missing }: { missing: string }) {
  const all = useProgress();
  const [typed, setTyped] = useState('');
  const progressOf = ({ slug }: Listed) => all.find(({ id }) => id === slug);
  const found = findLessons(LESSONS, typed);
  const sections = typed.trim() ? new Map([['Found', found]]) : groupBy(found, ({ lesson }) => lesson.topic);
  const left = LESSONS.filter((lesson) => !isDone(lesson, progressOf(lesson)));
  return (
    <main className="lesson-page">
      <title>Lessons · kuberace</title>
      {missing && (
        <Callout tone="warn" role="alert">
          <p>There is no lesson “{missing}”.</p>
        </Callout>
      )}
      <div className="stack prose">
        <h1>Why did I get a 409?</h1>
        <p>
          Each lesson is one race, and takes a few minutes. You predict what happens, watch it run, then break it or fix
          it. A fix passes only if it works in every order.
        </p>
        <div className="row">
          {left[0] && (
            <a className="button primary" href={left[0].href}>
              {all.length > 0 ? 'Go on' : 'Start'} with lesson {left[0].number}
            </a>
          )}
          <a className="button" href={`#${encodeLink({ source: template })}`}>
            Write your own
          </a>
          <span className="muted">
            {LESSONS.length - left.length} of {LESSONS.length} done
          </span>
          {all.length > 0 && <ResetProgress />}
        </div>
        <div className="lesson-search">
          <SearchInput
            label="Search the lessons"
            placeholder="Paste an error, or search for a word"
            value={typed}
            onChange={setTyped}
          />
        </div>
      </div>
      {found.length > 0 &&
        [...sections].map(([topic, entries]) => (
          <section key={topic} className="stack">
            <h2>{topic}</h2>
            <ol className="lesson-list">
              {entries.map(({ lesson, error }) => (
                <Entry key={lesson.slug} lesson={lesson} error={error} progress={progressOf(lesson)} />
              ))}
            </ol>
          </section>
        ))}
      {found.length === 0 && <output className="muted">No lesson mentions that.</output>}
    </main>
  );
}
