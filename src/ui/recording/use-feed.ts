import { useEffect, useState } from 'react';
import type { FeedMessage } from '../../hosts/cluster/request-log.ts';
import { readJson } from '../../json/text.ts';
import { LIMITS } from '../../text/limits.ts';
import { placed, type Recording, stretchOf } from '../../trace/recording.ts';
import { IS_SERVED } from '../browser/served.ts';

export type FeedStatus = 'connecting' | 'open' | 'lost' | 'absent';

const NOTHING: Recording = { concurrency: 'locked', objects: [], exchanges: [] };
/** Each drawing traces the whole recording, so messages are gathered for a while, and for longer as it grows. */
const pauseMs = ({ exchanges }: Recording) => 100 + exchanges.length / 5;

function withMessage(recording: Recording, message: FeedMessage): Recording {
  if (message.type === 'start')
    return { ...NOTHING, concurrency: message.concurrency, objects: placed(message.objects) };
  const exchanges = [...recording.exchanges, ...message.exchanges];
  const excess = exchanges.length - LIMITS.recordedRequests;
  return excess > 0 ? stretchOf({ ...recording, exchanges }, excess) : { ...recording, exchanges };
}

/** The requests that the `kuberace serve` behind this page has answered. */
export function useFeed(): { recording: Recording; status: FeedStatus } {
  const [recording, setRecording] = useState(NOTHING);
  const [status, setStatus] = useState<FeedStatus>(IS_SERVED ? 'connecting' : 'absent');
  useEffect(() => {
    // From a static host, the feed's address would be outside the site.
    if (!IS_SERVED) return undefined;
    const feed = new EventSource('/feed');
    let latest = NOTHING;
    let timer: ReturnType<typeof setTimeout> | undefined;
    feed.onopen = () => setStatus('open');
    feed.onerror = () => setStatus(feed.readyState === EventSource.CLOSED ? 'absent' : 'lost');
    feed.onmessage = ({ data }: MessageEvent<string>) => {
      latest = withMessage(latest, readJson(data) as unknown as FeedMessage);
      timer ??= setTimeout(() => {
        timer = undefined;
        setRecording(latest);
      }, pauseMs(latest));
    };
    return () => {
      feed.close();
      clearTimeout(timer);
    };
  }, []);
  return { recording, status };
}
