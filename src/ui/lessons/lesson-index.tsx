import { useState } from 'react';
import { encodeLink } from '../../scenario/index.ts';
import { Callout } from '../controls/callout.tsx';
import { Icon } from '../controls/icon.tsx';
import { Prose } from '../controls/prose.tsx';
import { SearchInput } from '../controls/search-input.tsx';
import template from '../starters/lesson.yaml?raw';
import { LESSONS, type Listed } from './catalog.ts';
import { type LessonProgress, useProgress } from './progress.ts';

const isDone = ({ challenge }: Listed, progress?: LessonProgress) => (challenge ? progress?.solved : progress?.read);

function Entry({ lesson, progress }: { lesson: Listed; progress?: LessonProgress }) {
  const done = isDone(lesson, progress);
  return (
    <li>
      <a className="card lesson-entry" href={lesson.href}>
        <span className="lesson-number" data-tone={done ? 'good' : 'plain'}>
          {lesson.number}
        </span>
        <strong>{lesson.title}</strong>
        <span className="muted">
          <Prose>{lesson.description}</Prose>
        </span>
        <span className="row">
          {lesson.challenge && <span className="badge">{lesson.challenge} it</span>}
          {progress && (
            <span className="badge" data-tone={done ? 'good' : 'accent'}>
              {done && <Icon name="check" />}
              {done ? 'done' : 'started'}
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
  const words = typed.toLowerCase().split(/\s+/);
  const found = LESSONS.filter(({ source }) => words.every((word) => source.toLowerCase().includes(word)));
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
          <SearchInput label="Search the lessons" placeholder="Search: finalizer" value={typed} onChange={setTyped} />
          <span className="muted">
            {LESSONS.length - left.length} of {LESSONS.length} done
          </span>
        </div>
      </div>
      {[...new Set(found.map(({ topic }) => topic))].map((topic) => (
        <section key={topic} className="stack">
          <h2>{topic}</h2>
          <ol className="lesson-list">
            {found
              .filter((lesson) => lesson.topic === topic)
              .map((lesson) => (
                <Entry key={lesson.slug} lesson={lesson} progress={progressOf(lesson)} />
              ))}
          </ol>
        </section>
      ))}
      {found.length === 0 && <output className="muted">No lesson mentions that.</output>}
    </main>
  );
}
