// The built site, in Chromium.
import { firstDownload, longestTasks } from '../site/measure.ts';
import { withSite } from '../test/with-site.ts';
import { figure, type Row } from './report.ts';

const MOST_KILOBYTES = 500;
const LONGEST_TASK_MS = 100;

export async function download(): Promise<Row[]> {
  const kilobytes = (await withSite(firstDownload)).bytes / 1000;
  return [
    {
      measure: 'Download before the first race is drawn, gzipped',
      ours: figure(kilobytes, 'kB'),
      target: `at most ${MOST_KILOBYTES} kB`,
      met: kilobytes <= MOST_KILOBYTES,
    },
  ];
}

export async function longTimeline(): Promise<Row[]> {
  return Object.entries(await withSite(longestTasks)).map(([action, ms]) => ({
    measure: `Longest task with 10,000 requests: ${action}`,
    ours: ms === 0 ? 'under 50 ms' : figure(ms, 'ms'),
    target: `at most ${LONGEST_TASK_MS} ms`,
    met: ms <= LONGEST_TASK_MS,
  }));
}
