// The lines that a test writes to containers' logs. They stay out of the store, as a real cluster's do.
import type { core } from '../../apiserver/generated/types.ts';
import type { OpenLog } from '../../apiserver/http.ts';
import { type ApiResponse, getObject } from '../../apiserver/index.ts';
import {
  annotatedLines,
  type ContainerStart,
  findStart,
  type LogLine,
} from '../../apiserver/kinds/workloads/pod/log.ts';
import { printLog } from '../../apiserver/read/log.ts';
import { Bell, Lifetime } from '../streams/lifetime.ts';
import type { MessageStream } from '../streams/messages.ts';
import type { Engine } from './engine.ts';
import { Recent } from './recent.ts';
import type { Reply } from './replies.ts';

const MAX_LINES = 100_000;

const keyOf = ({ metadata }: core.Pod, { container }: ContainerStart) => `${metadata.uid}/${container}`;

export class PodLogs {
  /** By container, and then by restart. */
  readonly #written = new Map<string, Map<number, Recent<LogLine>>>();
  readonly #grown = new Bell();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  write(pod: core.Pod, start: ContainerStart, lines: readonly string[]): void {
    const logs = this.#written.get(keyOf(pod, start)) ?? new Map<number, Recent<LogLine>>();
    const log = logs.get(start.restart) ?? new Recent(MAX_LINES);
    this.#written.set(keyOf(pod, start), logs.set(start.restart, log));
    const at = this.#engine.now;
    for (const text of lines) log.add({ at, text }, text.length);
    this.#grown.ring();
  }

  /** The server's answer, with the lines that were written. One that is followed lasts until its container stops. */
  complete(response: ApiResponse, open: OpenLog, lifetime: Lifetime): Reply {
    const pod = this.#podOf(open);
    const start = pod && findStart(pod, open.container, open.options.previous);
    if (!pod || typeof start !== 'object') return response;
    const body = printLog([...annotatedLines(pod, start), ...(this.#logOf(pod, start)?.items ?? [])], open.options);
    if (!open.options.follow || !start.isRunning) return { ...response, body };
    return { ...response, body: '', stream: this.#follow(open, pod, start, body, lifetime) };
  }

  #podOf({ ref }: OpenLog): core.Pod | undefined {
    return getObject(this.#engine.cluster, ref) as core.Pod | undefined;
  }

  /** A container that keeps crashing prints the same each time, so a test need not race its restarts. */
  #logOf(pod: core.Pod, start: ContainerStart): Recent<LogLine> | undefined {
    const logs = this.#written.get(keyOf(pod, start));
    if (!logs || start.isRunning) return logs?.get(start.restart);
    return logs.get(Math.max(...[...logs.keys()].filter((restart) => restart <= start.restart)));
  }

  #follow(open: OpenLog, first: core.Pod, start: ContainerStart, backlog: string, lifetime: Lifetime): MessageStream {
    const written = () => this.#logOf(first, start) ?? new Recent<LogLine>();
    const countWritten = () => written().dropped + written().items.length;
    const sent = { annotated: annotatedLines(first, start).length, written: countWritten() };
    let { limitBytes } = open.options;

    /** The lines since the last call, and whether more can come. */
    const poll = () => {
      const pod = this.#podOf(open);
      const isSamePod = pod !== undefined && pod.metadata.uid === first.metadata.uid;
      const now = isSamePod && findStart(pod, open.container, false);
      const annotated = isSamePod ? annotatedLines(pod, { ...start, at: this.#engine.now }) : [];
      const lines = [
        ...annotated.slice(sent.annotated),
        ...written().items.slice(Math.max(0, sent.written - written().dropped)),
      ];
      Object.assign(sent, { annotated: annotated.length, written: countWritten() });
      const text = printLog(lines, { ...open.options, tailLines: undefined, limitBytes });
      return { text, goesOn: typeof now === 'object' && now.isRunning && now.restart === start.restart };
    };

    const news = async () => {
      const idle = new Lifetime(lifetime);
      await Promise.race([this.#grown.next(idle), this.#engine.changed.next(idle)]);
      idle.end();
    };

    async function* chunks() {
      for (let next = { text: backlog, goesOn: true }; !lifetime.ended;) {
        const { text, goesOn } = next;
        if (text) yield [{ text }];
        if (limitBytes !== undefined) limitBytes -= new TextEncoder().encode(text).length;
        if (!goesOn || limitBytes === 0) return;
        next = poll();
        if (!next.text && next.goesOn) await news();
      }
    }
    return chunks();
  }
}
