import { useState } from 'react';
import type { Recording } from '../../trace/recording.ts';
import { Header } from '../page/header.tsx';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Prose } from '../controls/prose.tsx';
import { RecordingView } from './recording-view.tsx';
import { type FeedStatus, useFeed } from './use-feed.ts';

const TROUBLE: Partial<Record<FeedStatus, string>> = {
  lost: 'The server does not answer. You can still save what is here, until a new server starts.',
  absent: 'No server is behind this page. Run `npx kuberace serve`, and open the address that it prints.',
};

export function Live() {
  const { recording, status } = useFeed();
  const [paused, setPaused] = useState<Recording>();
  const trouble = TROUBLE[status];
  const waiting = paused && recording.exchanges.length - 1 - recording.exchanges.lastIndexOf(paused.exchanges.at(-1)!);
  return (
    <>
      <Header />
      <main className="stack recording">
        <title>Live timeline · kuberace</title>
        <div className="row">
          <h1>Live timeline</h1>
          <span className="muted">
            Requests to <code>{location.origin}</code>. The server is {recording.concurrency}.
          </span>
        </div>
        {trouble && (
          <Callout tone="warn" role="alert">
            <p>
              <Prose>{trouble}</Prose>
            </p>
          </Callout>
        )}
        <RecordingView
          recording={paused ?? recording}
          title="Requests recorded by kuberace serve"
          onPick={() => setPaused(paused ?? recording)}
          empty={
            <p>
              <Prose>{`No requests yet. Try \`kubectl --server ${location.origin} create configmap hello\``}</Prose>
            </p>
          }
          status={
            <>
              <Button small icon={paused && 'play'} onClick={() => setPaused(paused ? undefined : recording)}>
                {paused ? 'Follow' : 'Pause'}
              </Button>
              <span className="muted">
                {paused ? `Paused, with ${waiting} newer` : status === 'open' && 'Following'}
              </span>
            </>
          }
        />
      </main>
    </>
  );
}
