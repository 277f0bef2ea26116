import { isObject } from '../../json/json.ts';
import { LIMITS } from '../../text/limits.ts';
import { CLIENT_KEYS, RECONCILE_KEYS, USER_KEYS } from './json-schema.ts';
import type { Place } from './place.ts';
import { readExpression } from './read-expression.ts';
import { BUILT_IN_VARIABLES, readSteps, type StepContext, variablesIn } from './read-steps.ts';
import { type Client, type Reconcile, workerNames } from './scenario.ts';

/** `informer` stands for a target that a cache or a reconcile loop watches from the start. */
export type TargetCheck = (place: Place, use: Parameters<StepContext['checkTarget']>[1] | 'informer') => void;

function readWatched(place: Place, checkTarget: TargetCheck): string {
  checkTarget(place, 'informer');
  return place.text();
}

function readReconcile(client: Place, checkTarget: TargetCheck): Reconcile | undefined {
  const place = client.optional('reconcile');
  const count = place?.optional('workers') ?? client.optional('workers');
  if (!place) return count?.fail('Only a client with `reconcile` has workers');
  const workers = count?.integer(1, LIMITS.workers) ?? 1;
  if (typeof place.value === 'string') return { for: readWatched(place, checkTarget), owns: [], workers };
  place.only(Object.keys(RECONCILE_KEYS), 'of `reconcile`');
  return {
    for: readWatched(place.at('for'), checkTarget),
    owns: place
      .at('owns')
      .oneOrMore(LIMITS.checks)
      .map((owned) => readWatched(owned, checkTarget)),
    when: place.optional('when') && readExpression(place.at('when'), { variables: ['old', 'new'] }),
    workers,
  };
}

/** It travels in a header, where a comma would start another. */
function readIdentity(place: Place): string {
  const text = place.text();
  if (text.includes('${{')) place.fail('A user or a group is plain text, with no expression');
  if (!/^[!-~]([ -~]{0,251}[!-~])?$/.test(text) || text.includes(', '))
    place.fail('A user or a group must have 1 to 253 printable ASCII characters, and no comma before a space');
  return text;
}

function readUser(place: Place | undefined): Client['user'] {
  if (!place) return undefined;
  if (!isObject(place.value)) return { name: readIdentity(place), groups: [] };
  place.only(Object.keys(USER_KEYS), 'of `user`');
  return {
    name: readIdentity(place.at('name')),
    groups: place.at('groups').oneOrMore(LIMITS.checks).map(readIdentity),
  };
}

function readFamily(
  family: string,
  place: Place,
  context: Pick<StepContext, 'countStep' | 'isRecorded'> & { checkTarget: TargetCheck },
): Client[] {
  const { checkTarget } = context;
  if (!/^[^\s:\p{C}](?:[^:\p{C}]{0,98}[^\s:\p{C}])?$/u.test(family)) {
    place.fail("A client's name must have 1 to 100 printable characters, and no colon");
  }
  const isList = Array.isArray(place.value);
  if (!isList) place.only(Object.keys(CLIENT_KEYS), 'of a client, whose steps each start with `-`');
  const stepList = isList ? place : place.at('steps');
  const reconcile = readReconcile(place, checkTarget);
  const variables = [
    ...new Set([...variablesIn(stepList.value), ...BUILT_IN_VARIABLES, ...(reconcile ? ['request'] : [])]),
  ];
  const client = {
    family,
    steps: readSteps(stepList, { ...context, variables, reconciles: !!reconcile }),
    cache: place
      .at('cache')
      .oneOrMore(LIMITS.checks)
      .map((cached) => readWatched(cached, checkTarget)),
    reconcile,
    background: place.optional('background')?.flag() ?? false,
    user: readUser(place.optional('user')),
  };
  const copies = place.optional('copies')?.integer(1, LIMITS.copies);
  if (copies === undefined) return [{ ...client, name: family, index: 1 }];
  return Array.from({ length: copies }, (_, i) => ({ ...client, name: `${family}-${i + 1}`, index: i + 1 }));
}

/** `taken` has the names of the server and its controllers. */
export function readClients(
  place: Place | undefined,
  taken: readonly string[],
  checkTarget: TargetCheck,
  isRecorded: boolean,
): Client[] {
  let steps = 0;
  const countStep = (step: Place) => {
    if (++steps > LIMITS.steps) step.fail(`A scenario may have ${LIMITS.steps} steps`);
  };
  const names = new Set(taken);
  return (place?.entries() ?? []).flatMap(([family, entry]) => {
    const clients = readFamily(family, entry, { checkTarget, countStep, isRecorded });
    for (const name of clients.flatMap(workerNames)) {
      if (names.has(name)) entry.fail(`The name \`${name}\` is taken`);
      names.add(name);
    }
    if (names.size - taken.length > LIMITS.clients)
      entry.fail(`A scenario may have ${LIMITS.clients} clients, copies and workers included`);
    return clients;
  });
}
