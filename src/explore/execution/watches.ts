// Watch events wait here. Delivering one is a step.
import type { KubeObject, Route } from '../../apiserver/index.ts';
import { expired } from '../../apiserver/status.ts';
import { Bell, Lifetime } from '../../hosts/streams/lifetime.ts';
import { eventMessage, type Message, type MessageStream } from '../../hosts/streams/messages.ts';
import { groupBy } from '../../json/group-by.ts';
import type { FaultKind } from '../../trace/trace.ts';
import type { Sender } from './requests.ts';
import { entryFor, type Participant, type Step } from './step.ts';

/** The server has ended the watch. That reaches the client after the events before it. */
const END = 'end';

class HeldWatch {
  readonly sender: Sender;
  readonly resource: string;
  readonly lifetime: Lifetime;
  readonly held: (Message | typeof END)[] = [];
  readonly #delivered: Message[] = [];
  readonly #arrived = new Bell();

  constructor(sender: Sender, resource: string, lifetime: Lifetime) {
    this.sender = sender;
    this.resource = resource;
    this.lifetime = new Lifetime(lifetime);
  }

  async fill(stream: MessageStream): Promise<void> {
    for await (const batch of stream) this.held.push(...batch);
    this.held.push(END);
  }

  deliver(message: Message | typeof END | undefined): void {
    if (message === END) this.lifetime.end();
    else if (message) this.#delivered.push(message);
    this.#arrived.ring();
  }

  async *read(): MessageStream {
    while (this.#delivered.length > 0 || !this.lifetime.ended) {
      if (this.#delivered.length > 0) yield this.#delivered.splice(0);
      else await this.#arrived.next(this.lifetime);
    }
  }
}

function newsOf({ resource, held: [next] }: HeldWatch): string {
  if (next === END || !next?.event) return `the end of its watch of ${resource}`;
  const { type, object } = next.event;
  return object.metadata.name
    ? `${type} ${object.kind.toLowerCase()}/${object.metadata.name}`
    : `${type} on ${resource}`;
}

function deliveryOf(watch: HeldWatch, entry: string): Step | undefined {
  const [next] = watch.held;
  if (!next) return undefined;
  const action = newsOf(watch);
  const version = next !== END && next.event?.object.metadata.resourceVersion;
  const text = `receives ${action}${version ? ` at version ${version}` : ''}`;
  const take = () => {
    watch.deliver(watch.held.shift());
    return [];
  };
  return { client: watch.sender.name, entry, action, text, take };
}

export class Watches implements Participant {
  readonly #open = new Set<HeldWatch>();

  hold(sender: Sender, route: Route, stream: MessageStream, lifetime: Lifetime): MessageStream {
    const watch = new HeldWatch(sender, route.ref.resource, lifetime);
    this.#open.add(watch);
    watch.lifetime.onEnd(() => this.#open.delete(watch));
    void watch.fill(stream);
    return watch.read();
  }

  /** The resources that a client is watching. */
  openFor(sender: Sender): string[] {
    return [...this.#open].filter((watch) => watch.sender === sender).map(({ resource }) => resource);
  }

  /** Delivers all that is waiting, without any step. Says whether there was anything. */
  deliverAll(): boolean {
    const behind = [...this.#open].filter(({ held }) => held.length > 0);
    for (const watch of behind) for (const message of watch.held.splice(0)) watch.deliver(message);
    return behind.length > 0;
  }

  endAll(): void {
    for (const { lifetime } of this.#open) lifetime.end();
  }

  /** A watch is named by its resource, because a program need not open its watches in the same order each time. */
  steps(): Step[] {
    const named = groupBy([...this.#open], ({ sender, resource }) => entryFor(sender.name, `deliver:${resource}`));
    const steps = [...named].flatMap(([name, watches]) =>
      watches.flatMap((watch, index) => deliveryOf(watch, entryFor(name, '', index)) ?? []),
    );
    return steps.sort((a, b) => (a.entry < b.entry ? -1 : 1));
  }

  faults(kind: FaultKind): Step[] {
    if (kind !== 'dropped-watch' && kind !== 'resync') return [];
    // A server cannot make an informer resync, but it can make it list again.
    const gone = kind === 'resync' && expired('too old resource version').toStatus();
    const text = gone ? 'gets 410 Gone on its watches' : 'loses its watch connection';
    return this.#byClient.map(([client, watches]) => ({
      client,
      entry: entryFor(client, kind),
      action: kind,
      text,
      take() {
        for (const watch of watches) {
          if (gone) watch.deliver(eventMessage({ type: 'ERROR', object: gone as KubeObject }));
          watch.deliver(END);
        }
      },
    }));
  }

  get #byClient(): [string, HeldWatch[]][] {
    return [...groupBy([...this.#open], ({ sender }) => sender.name)];
  }
}
