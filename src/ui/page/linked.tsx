import { type ReactNode, useEffect, useState } from 'react';
import { decodeLink, type Link } from '../../scenario/index.ts';
import { ScenarioError } from '../../text/error.ts';
import { Callout } from '../controls/callout.tsx';
import { Prose } from '../controls/prose.tsx';
import { isTooSlow, TRIAL_SECONDS } from '../results/jobs.ts';

interface Props<T> {
  fragment: string;
  asLesson?: boolean;
  /** The same function each time. */
  read: (link: Link) => T;
  children: (content: T, link: Link) => ReactNode;
}

type Opened<T> = { fragment: string } & ({ content: T; link: Link } | { problem: string; link?: Link });

async function open<T>(fragment: string, read: (link: Link) => T, asLesson?: boolean): Promise<Opened<T>> {
  let link: Link | undefined;
  try {
    link = decodeLink(fragment);
    if (!(await isTooSlow({ ...link, asLesson }))) return { fragment, link, content: read(link) };
    return { fragment, link, problem: `It takes over ${TRIAL_SECONDS} seconds to run.` };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    return { fragment, link, problem: error.message };
  }
}

/** Shows what a link holds, once that has proved readable and quick to run. */
export function Linked<T>({ fragment, asLesson, read, children }: Props<T>) {
  const [opened, setOpened] = useState<Opened<T>>();
  useEffect(() => {
    let wanted = true;
    void open(fragment, read, asLesson).then((result) => wanted && setOpened(result));
    return () => void (wanted = false);
  }, [fragment, read, asLesson]);

  if (opened?.fragment !== fragment) return <main className="opening muted">Opening the link…</main>;
  if ('content' in opened) return children(opened.content, opened.link);
  return (
    <main className="opening">
      <Callout tone="bad" role="alert">
        <h1 className="headline">This link cannot be opened</h1>
        <p>
          <Prose>{opened.problem}</Prose>
        </p>
        {opened.link && <a href={`#${fragment}`}>Open its text in the playground</a>}
      </Callout>
    </main>
  );
}
