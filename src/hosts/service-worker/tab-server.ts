// One tab's server. Nothing takes effect before it is in the journal, so a server that is stopped at any moment and
// started again is where it was.
import { HostedRun } from './hosted-run.ts';
import type { Arrival, Entry, Journal } from './journal.ts';
import { fromFetchRequest, toFetchResponse } from './messages.ts';
import { type Command, type CommandReply, declined, HEADER, type Report } from './protocol.ts';
import { streamWatch } from './watch-stream.ts';

/** Both methods reject if the journal does, and the request has then had no effect. */
export class TabServer {
  readonly #journal: Journal;
  readonly #base: string;
  /** Requests that await their turn, each with the id of the run that it is for. */
  readonly #queued = new Map<Arrival, string | null>();
  #run: HostedRun | undefined;
  #journalLength: number | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** `base` is the site's path, which requests' paths start with. */
  constructor(journal: Journal, base: string) {
    this.#journal = journal;
    this.#base = base;
  }

  async command(request: Request): Promise<Response> {
    const command = (await request.json()) as Command;
    return this.#inTurn(async () => {
      const isNew = command.kind === 'begin' ? command.plan.id !== this.#run?.plan.id : this.#run?.inProgress;
      if (isNew) await this.#record([command]);
      return Response.json({ held: this.#run?.held } satisfies CommandReply);
    });
  }

  async answer(sent: Request, report: (report: Report) => void): Promise<Response> {
    const id = sent.headers.get(HEADER.request)!;
    const request = await fromFetchRequest(sent, this.#base);
    const run = await this.#admit(sent.headers.get(HEADER.run), { kind: 'request', id, request, at: Date.now() });
    if (!run) return declined('unknown-run');

    const ticket = run.tickets.get(id)!;
    const answer = await ticket.answer;
    if (!answer) return declined('abandoned');
    if (answer.report) report(answer.report);
    const { response } = answer;
    if (!response.watch) return toFetchResponse(response);
    const skip = Number(sent.headers.get(HEADER.watch));
    return toFetchResponse(response, streamWatch(run, { watch: response.watch, at: ticket.at, skip }));
  }

  /** Gives the run that took the request. Requests that queue up behind one write share the next. */
  #admit(runId: string | null, arrival: Arrival): Promise<HostedRun | undefined> {
    this.#queued.set(arrival, runId);
    const admitted = this.#inTurn(async () => {
      const run = this.#run;
      if (run?.plan.id !== runId) return undefined;
      if (run.tickets.has(arrival.id)) return run;
      const fresh = [...this.#queued.keys()].filter(
        (one) => this.#queued.get(one) === runId && !run.tickets.has(one.id),
      );
      await this.#record(fresh);
      return run;
    });
    return admitted.finally(() => this.#queued.delete(arrival));
  }

  /** One task at a time, so that entries take effect in the journal's order. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => this.#recover()).then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #recover(): Promise<void> {
    if (this.#journalLength !== undefined) return;
    const entries = await this.#journal.read();
    this.#journalLength = entries.length;
    try {
      for (const entry of entries) this.#apply(entry);
    } catch {
      // An earlier release accepted starting objects that this one refuses. The page will begin its run again.
      this.#run = undefined;
    }
  }

  async #record(entries: readonly Entry[]): Promise<void> {
    const position = entries[0]?.kind === 'begin' ? 0 : this.#journalLength!;
    await this.#journal.write(position, entries);
    this.#journalLength = position + entries.length;
    for (const entry of entries) this.#apply(entry);
  }

  #apply(entry: Entry): void {
    if (entry.kind === 'request') return this.#run?.accept(entry);
    if (entry.kind === 'stop') return this.#run?.stop();
    this.#run?.replace();
    this.#run = new HostedRun(entry.plan);
  }
}
