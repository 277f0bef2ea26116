// What happened in an execution, as text and as a link.
import type { Host } from '../../hosts/cluster/host.ts';
import { recordingOf } from '../../hosts/cluster/link.ts';
import { printable } from '../../text/wording.ts';
import { explain } from '../../trace/explain/explain.ts';
import { describeMove } from '../../trace/explain/timeline-text.ts';
import { type Recording, traceRecording } from '../../trace/recording.ts';

/** A step that is no request, such as an event's delivery. */
export interface Remark {
  readonly client: string;
  readonly text: string;
  /** How many requests had been answered before it. */
  readonly after: number;
}

const MAX_LINES = 200;

/** The test's own reads are its assertions, and no part of the race. */
const isAssertion = ({ client, request }: Recording['exchanges'][number]) =>
  client === 'test' && request.method === 'GET';

export function timelineOf(host: Host, remarks: readonly Remark[]): string {
  const recording = recordingOf(host);
  const trace = traceRecording(recording);
  const firstKept = host.log.count - recording.exchanges.length;
  const requests = trace.requests.flatMap(({ client }, index) => {
    if (isAssertion(recording.exchanges[index]!)) return [];
    return { client, text: describeMove(trace, index).slice(client.length + 2), after: firstKept + index + 0.5, index };
  });
  const rows: (Remark & { index?: number })[] = [...remarks, ...requests].sort((a, b) => a.after - b.after);
  const skipped = Math.max(0, rows.length - MAX_LINES);
  const width = rows.reduce((widest, { client }) => Math.max(widest, client.length), 0);
  const lines = rows.slice(skipped).flatMap(({ client, text, index }, position) => {
    const line = `${String(skipped + position + 1).padStart(3)}  ${client.padEnd(width)}  ${text}`;
    const explanation = index === undefined ? undefined : explain(trace, index);
    const isNotable = explanation?.tone === 'refused' || explanation?.tone === 'warning';
    return isNotable ? [line, `${' '.repeat(width + 7)}${explanation.headline}`] : line;
  });
  return [...(skipped > 0 ? [`     (${skipped} earlier steps)`] : []), ...lines].map(printable).join('\n');
}
