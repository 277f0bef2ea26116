// Writes a recording's requests out as a scenario's YAML.
import { Document, isSeq } from 'yaml';
import { keyOf, type KubeObject, KUBERNETES_YAML } from '../../apiserver/index.ts';
import type { User } from '../../apiserver/user.ts';
import { isManaged } from '../../client/http.ts';
import { groupBy } from '../../json/group-by.ts';
import type { JsonObject } from '../../json/json.ts';
import { catalogOf, type Recording } from '../../trace/recording.ts';
import { SERVER } from '../../trace/trace.ts';
import { faultsFor } from './faults.ts';
import { orderOf } from './order.ts';
import { nameAnswers, type PortableRequest } from './portable-request.ts';
import { stepsOf } from './steps.ts';

/** What a scenario is written from. */
export interface Parts {
  readonly recording: Recording;
  readonly given: KubeObject[];
  readonly calls: readonly PortableRequest[];
  readonly nameOf: (call: PortableRequest) => string;
  /** The calls whose answers a fault gives. */
  readonly faulted: ReadonlySet<PortableRequest>;
  /** The clients that act as a user, by name. The others are the administrator. */
  readonly users: ReadonlyMap<string, User>;
}

/** A scenario's clients have short, printable names without colons, which audit logs are full of. */
export function clientNames(calls: readonly PortableRequest[]): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set([SERVER, '__proto__']);
  for (const client of new Set(calls.map((call) => call.client))) {
    const stem =
      client
        .replace(/[:\p{C}]/gu, '-')
        .slice(0, 90)
        .trim() || 'client';
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
    taken.add(name);
    names.set(client, name);
  }
  return names;
}

export const exchangeOf = ({ exchanges }: Recording, { recorded }: PortableRequest) => exchanges[recorded?.index ?? -1];

export function contentOf({ recording, given, calls, nameOf, faulted, users }: Parts): JsonObject {
  const { concurrency, exchanges } = recording;
  const changes = exchanges.flatMap((exchange) => exchange.changes ?? []);
  const context = {
    catalog: catalogOf(recording),
    variables: nameAnswers(calls),
    isOneNamespace: given.every(({ metadata }) => (metadata.namespace ?? 'default') === 'default'),
    transient: new Set(changes.filter(({ type }) => type !== 'MODIFIED').map(({ ref }) => keyOf(ref))),
  };
  function noteOn(call: PortableRequest): string | undefined {
    const isServersOwn = faulted.has(call) && !exchangeOf(recording, call)?.fault;
    return isServersOwn ? `The recorded server answered ${call.status}. Here a fault gives that answer.` : undefined;
  }
  const clients = [...groupBy(calls, nameOf)].map(([name, own]) => {
    const steps = own.flatMap((call) => stepsOf(call, name, noteOn(call), context));
    const user = users.get(name);
    const groups = user?.groups.filter((group) => group !== 'system:authenticated') ?? [];
    return [name, user ? { user: groups.length > 0 ? { name: user.username, groups } : user.username, steps } : steps];
  });
  const faults = faultsFor(
    calls.filter((call) => faulted.has(call)),
    nameOf,
  );
  return {
    recorded: calls.some(({ verb, recorded }) => isManaged(verb) || !recorded) || undefined,
    server: concurrency === 'locked' ? undefined : { concurrency },
    given: given.length > 0 ? given : undefined,
    clients: Object.fromEntries(clients) as JsonObject,
    faults: faults.length > 0 ? faults : undefined,
    order: orderOf(calls, faulted, nameOf, concurrency),
  };
}

export function yamlOf(scenario: JsonObject): string {
  const document = new Document({ version: 1, ...scenario }, { ...KUBERNETES_YAML, aliasDuplicateObjects: false });
  const order = document.get('order');
  if (isSeq(order)) order.flow = true;
  return document.toString({ lineWidth: 120 });
}
