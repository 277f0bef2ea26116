import { useEffect, useMemo } from 'react';
import type { Link } from '../../scenario/index.ts';
import { parseLesson } from '../../scenario/lesson/index.ts';
import { CopyLink } from '../controls/copy-link.tsx';
import { Header } from '../page/header.tsx';
import { Linked } from '../page/linked.tsx';
import type { PageProps } from '../page/page.ts';
import { LESSONS, type Listed } from './catalog.ts';
import { LessonIndex } from './lesson-index.tsx';
import { LessonView } from './lesson-view.tsx';
import './lessons.css';

/** A link ends in a checksum of its text, so its end tells one lesson from another. */
const ID_LENGTH = 24;

const read = ({ source }: Link) => parseLesson(source);
const header = <Header end={<CopyLink link={() => location.href} />} />;

function BuiltIn({ listed: { number, slug, source, topic } }: { listed: Listed }) {
  const lesson = useMemo(() => parseLesson(source), [source]);
  const [previous, next] = [LESSONS[number - 2], LESSONS[number]];
  return (
    <LessonView id={slug} lesson={lesson} place={`Lesson ${number} of ${LESSONS.length} · ${topic}`}>
      {previous && <a href={previous.href}>← {previous.title}</a>}
      <a className="next-lesson" href={next?.href ?? '#/lessons'}>
        {next?.title ?? 'All lessons'} →
      </a>
    </LessonView>
  );
}

export function BuiltInLessons({ rest }: PageProps) {
  const listed = LESSONS.find(({ slug, number }) => rest === slug || rest === String(number));
  useEffect(() => {
    scrollTo(0, 0);
  }, [rest]);
  return (
    <>
      {header}
      {listed ? <BuiltIn key={listed.slug} listed={listed} /> : <LessonIndex missing={rest} />}
    </>
  );
}

export function SharedLesson({ rest }: PageProps) {
  return (
    <>
      {header}
      <Linked fragment={rest} read={read} asLesson>
        {(lesson) => (
          <LessonView id={rest.slice(-ID_LENGTH)} lesson={lesson} place="A lesson from a link">
            <a href={`#${rest}`}>Edit this lesson in the playground</a>
          </LessonView>
        )}
      </Linked>
    </>
  );
}
