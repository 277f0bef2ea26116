// The format as a JSON schema. The editor completes from it, and the reader takes the allowed keys from it.
import { CONCURRENCY_POLICIES, QUIRKS } from '../../apiserver/index.ts';
import { PATCH_TYPES } from '../../client/verbs.ts';
import { OPERATIONS } from '../../client/webhook-configuration.ts';
import { CONTROLLERS } from '../../controllers/names.ts';
import type { JsonObject } from '../../json/json.ts';
import { LIMITS } from '../../text/limits.ts';
import { FAULTS } from '../../trace/trace.ts';

export type Keys = Readonly<Record<string, JsonObject>>;

const text = (description: string) => ({ type: 'string', description });
const flag = (description: string) => ({ type: 'boolean', description });
const fields = (description: string) => ({ type: 'object', description });
const condition = (description: string) => ({ type: ['string', 'boolean'], description: `CEL. ${description}` });
const count = (description: string, maximum: number) => ({ type: 'integer', minimum: 1, maximum, description });
const duration = (description: string) => ({
  type: ['string', 'number'],
  description: `${description}, such as 500ms or 1m30s.`,
});
const oneOrMore = (description: string, item: JsonObject) => ({
  description,
  anyOf: [item, { type: 'array', items: item }],
});
const map = (properties: Keys, description?: string) => ({
  type: 'object',
  description,
  properties,
  additionalProperties: false,
});
const steps = (description: string) => ({ type: 'array', description, items: { $ref: '#/definitions/step' } });

const STRING = { type: 'string' };

export const RETRY_KEYS = {
  codes: oneOrMore('The statuses that start it again: 409, unless there are `reasons`. 0 is a lost response.', {
    type: 'integer',
  }),
  reasons: oneOrMore('The reasons that start it again. [Conflict] is RetryOnConflict.', STRING),
  attempts: count('How many times to try in all: 5 by default.', LIMITS.repeats),
  backoff: duration('The pause before the second attempt, which doubles each time'),
  until: text('A signal that interrupts the back-off and ends the client.'),
};

export const LOOP_KEYS = {
  times: count('How many rounds.', LIMITS.repeats),
  while: condition('Tested before each round.'),
  every: duration('The pause between rounds'),
  until: text('A signal that ends the loop.'),
};

/** The keys that say what a step is. */
export const ACTION_KEYS = {
  get: text('Read one object: configmap/counter, deploy/web/scale or an API path.'),
  list: text('Read a collection, such as pods.'),
  create: text('POST to a collection, such as configmaps.'),
  put: text('Replace an object.'),
  patch: text('Patch an object.'),
  apply: text('Server-side apply.'),
  delete: text('Delete an object or a collection.'),
  watch: text('Open a watch. With `as`, its events gather in that variable.'),
  kubectl: text('A kubectl command. `body` is the input of `-f -`, and `set` what is changed in the editor of `edit`.'),
  unwatch: text('Close the watch that has this name.'),
  retry: { ...map(RETRY_KEYS, 'On these statuses, run `steps` again from the first.'), type: ['object', 'null'] },
  loop: { ...map(LOOP_KEYS, 'Repeat `steps`.'), type: ['object', 'null'] },
  each: { type: ['string', 'array'], description: 'A list, or CEL that gives one. Run `steps` for each item.' },
  let: fields('Set variables of this client.'),
  share: fields('Set fields of `shared`, which every client can read.'),
  wait: duration('Let simulated time pass'),
  await: condition('Rest until it is true. It may look at the cluster and at `clients`.'),
  send: text('Send a signal, which one receiver takes.'),
  close: text('Close a signal, which every receiver then sees.'),
  requeue: duration('End this reconcile and run it again after this long'),
  return: { description: 'End the client, or this reconcile.' },
};

export const REQUEST_KEYS = {
  as: text("Remember the answer's body, or each item, under this name."),
  from: text('Start from this remembered body, with `body` as a merge patch over it.'),
  body: { description: 'What to send. Strings may hold ${{ CEL }}.' },
  set: fields('Change single fields by path, such as spec.containers[0].image. null removes one.'),
  type: { enum: [...PATCH_TYPES], description: 'The patch type: merge by default.' },
  force: flag('Take over the fields that other managers own.'),
  namespace: text('The namespace, or * for all.'),
  query: fields('Query parameters, such as labelSelector or dryRun.'),
  manager: text("The field manager: the client's name by default."),
  cached: flag('false reads from the server although the client has a cache.'),
  note: text('A remark to show with the request.'),
};

const STEP_KEYS = {
  ...ACTION_KEYS,
  ...REQUEST_KEYS,
  if: condition('The step is skipped when it is false.'),
  steps: steps('The steps inside a retry, a loop, an each or an if.'),
  else: steps('The steps to take when `if` is false.'),
};

export const RECONCILE_KEYS = {
  for: text('The object or the collection to reconcile.'),
  owns: oneOrMore('Collections whose changes queue their controlling owner.', STRING),
  when: condition('Over `old` and `new`. An update is queued only when it is true.'),
  workers: count('How many objects it reconciles at once: one by default.', LIMITS.workers),
};

export const USER_KEYS = {
  name: { ...STRING, description: 'Such as alice, or system:serviceaccount:NAMESPACE:NAME.' },
  groups: oneOrMore('The groups that the user is in.', STRING),
};

export const CLIENT_KEYS = {
  steps: steps('What the client does, in turn.'),
  copies: count('Make NAME-1 to NAME-N.', LIMITS.copies),
  cache: oneOrMore('Collections to read through an informer cache, which can lag.', STRING),
  reconcile: { ...map(RECONCILE_KEYS, 'Run the steps whenever an object changes.'), type: ['object', 'string'] },
  workers: RECONCILE_KEYS.workers,
  background: flag('Its timers do not keep the run going.'),
  user: {
    ...map(USER_KEYS, 'Whom it acts as, so that roles apply. Otherwise it is the administrator.'),
    type: ['object', 'string'],
  },
};

export const SERVER_KEYS = {
  concurrency: {
    enum: [...CONCURRENCY_POLICIES],
    description: "What guards the gap between a write's read and its store.",
  },
  quirks: oneOrMore("Behaviour that today's Kubernetes does not have.", { enum: [...QUIRKS] }),
  controllers: oneOrMore('Built-in controllers to run, each as a client of its own.', { enum: [...CONTROLLERS] }),
  workloads: {
    type: 'boolean',
    description: 'Runs every controller, a scheduler and a kubelet, so that pods come and go.',
  },
};

export const WEBHOOK_KEYS = {
  for: oneOrMore(
    'The resources that it is called for, such as pods. Without it, a configuration in `given` says.',
    STRING,
  ),
  operations: oneOrMore('With `for`: CREATE and UPDATE by default.', { enum: [...OPERATIONS] }),
  if: condition('Over `object`, `oldObject` and `request`. When it is false, the write is allowed as it is.'),
  set: fields('Change single fields of the object by path. null removes one.'),
  patch: { type: ['array', 'string'], description: 'A JSON patch for the object.' },
  deny: text('Refuse the write with this message.'),
  warn: text('Add this warning to the answer.'),
  error: text('The call fails with this text, and the failure policy decides.'),
  convert: fields("For a definition's conversion webhook: the fields to set, by the version that is asked for."),
};

export const CHECK_KEYS = {
  name: text('What should be true, in words.'),
  finally: condition('Must be true when the run has ended. `settled` says that it came to rest.'),
  always: condition('Must be true after every step.'),
};

export const FAULT_KEYS = {
  kind: { anyOf: [{ enum: [...FAULTS, 429, 500] }, { type: 'integer', minimum: 400, maximum: 599 }] },
  clients: oneOrMore('The clients that it may strike: all by default.', STRING),
  times: count('How often it may strike in one run: once by default.', LIMITS.repeats),
  stored: flag('For a status: whether the write was carried out. For 500, 502 and 504 both are tried by default.'),
  reason: text('For a status: the reason in its answer.'),
  message: text('For a status: the message in its answer.'),
  retryAfter: {
    type: 'integer',
    minimum: 0,
    description: 'For a status: the seconds that it asks the client to wait.',
  },
};

export const LEAK_KEYS = {
  allow: oneOrMore('Clients, or leaks such as alice:watch, that may be left running.', STRING),
};

export const SCENARIO_KEYS = {
  version: { const: 1, description: "The format's version." },
  title: text('A short name.'),
  description: text('What the scenario shows.'),
  server: map(SERVER_KEYS),
  given: { type: ['array', 'object', 'null'], description: 'The objects that exist at the start.' },
  clients: {
    type: ['object', 'null'],
    description: "Each runs its steps in turn. A client's name is its field manager.",
    additionalProperties: { anyOf: [steps('What the client does, in turn.'), map(CLIENT_KEYS), { type: 'null' }] },
  },
  webhooks: {
    type: 'object',
    description: "What each webhook does, by its name or its definition's. Nothing is ever called.",
    additionalProperties: map(WEBHOOK_KEYS),
  },
  faults: { type: 'array', description: 'What may go wrong.', items: { anyOf: [FAULT_KEYS.kind, map(FAULT_KEYS)] } },
  checks: { type: 'array', description: 'What must hold.', items: map(CHECK_KEYS) },
  order: { type: 'array', description: 'Who moves, step by step. The rest runs round-robin.', items: STRING },
  leaks: map(LEAK_KEYS),
  rounds: count('The rounds that an open-ended loop gets while others can move: 10 by default.', LIMITS.repeats),
  recorded: flag('The steps were written from recorded traffic, so a search judges the recording and not the program.'),
  lesson: fields('The prose and the challenge that make it a lesson.'),
};

export const SCENARIO_SCHEMA: JsonObject = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'kuberace scenario',
  // A document with a `kind` is a starting object.
  if: { required: ['kind'] },
  else: map(SCENARIO_KEYS),
  definitions: { step: map(STEP_KEYS) },
};
