import { PATCH_TYPES, type Verb } from '../../client/verbs.ts';
import { parseFieldPath } from '../../json/field-path.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { LIMITS } from '../../text/limits.ts';
import { suggest } from '../../text/suggest.ts';
import { isTemplate } from '../expression/template.ts';
import { ACTION_KEYS, LOOP_KEYS, REQUEST_KEYS, RETRY_KEYS } from './json-schema.ts';
import { Place } from './place.ts';
import { readExpression, readTemplate, type Vocabulary } from './read-expression.ts';
import { COMMAND_VARIABLES, OPENED, readCommand } from './read-kubectl.ts';
import type { RequestStep, Step } from './scenario.ts';

type Action = keyof typeof ACTION_KEYS;
const ACTIONS = Object.keys(ACTION_KEYS) as Action[];

export const BUILT_IN_VARIABLES = ['now', 'status', 'client', 'index', 'shared', 'attempt', 'round', 'watching'];
const RESERVED = new Set(
  'true false null in cel optional google int uint double bool string bytes list map type'.split(' '),
);

const REASONS = ['Conflict', 'AlreadyExists', 'NotFound', 'Forbidden', 'Invalid', 'TooManyRequests', 'Timeout'];

const WRITE_KEYS = ['from', 'body', 'set', 'manager'];
/** The keys that each verb takes, beside those that all do. */
export const VERB_KEYS: Readonly<Record<Verb, readonly string[]>> = {
  get: ['cached'],
  list: ['cached'],
  watch: [],
  create: WRITE_KEYS,
  put: WRITE_KEYS,
  patch: [...WRITE_KEYS, 'type'],
  apply: [...WRITE_KEYS, 'force'],
  delete: ['body', 'set'],
};

export interface StepContext extends Vocabulary {
  readonly reconciles: boolean;
  /** A recorded client knew things that no recorded request told it, so its `let` may look into the store. */
  readonly isRecorded: boolean;
  /** Called for each step, and for each target that is known before the run. */
  countStep(place: Place): void;
  checkTarget(place: Place, verb: Verb): void;
}

/** The names that `as` and `let` give anywhere in a client's steps. */
export function variablesIn(steps: Json | undefined): string[] {
  return (Array.isArray(steps) ? steps : [])
    .filter(isObject)
    .flatMap((step) => [
      ...(typeof step.as === 'string' ? [step.as] : step.each === undefined ? [] : ['item']),
      ...(step.kubectl === undefined ? [] : COMMAND_VARIABLES),
      ...(isObject(step.let) ? Object.keys(step.let) : []),
      ...variablesIn(step.steps),
      ...variablesIn(step.else),
    ]);
}

function checkName(place: Place, name = place.text()): string {
  if (RESERVED.has(name)) place.fail(`\`${name}\` means something in CEL already. Choose another name`);
  if (!/^[a-z_]\w*$/i.test(name)) place.fail(`\`${name}\` cannot name a variable. Use letters, digits and _`);
  return name;
}

function readFields(place: Place, context: StepContext): JsonObject {
  readTemplate(place, context);
  return place.fields();
}

/** The keys that a request and a kubectl command share. */
function readPayload(place: Place, context: StepContext): Pick<RequestStep, 'as' | 'from' | 'body' | 'set' | 'note'> {
  const from = place.optional('from')?.text();
  if (from !== undefined && !context.variables.includes(from)) {
    place.at('from').fail(`No step of this client has \`as: ${from}\`. ${suggest(from, context.variables)}`);
  }
  for (const [path, field] of place.optional('set')?.entries() ?? []) {
    if (!isTemplate(path)) field.attempt(() => parseFieldPath(path));
  }
  return {
    as: place.optional('as') && checkName(place.at('as')),
    from,
    body: place.optional('body') && readTemplate(place.at('body'), context),
    set: place.optional('set') && readFields(place.at('set'), context),
    note: place.optional('note')?.text(),
  };
}

function readCommandStep(place: Place, context: StepContext): Step {
  place.only(['kubectl', 'if', 'as', 'from', 'body', 'set', 'note'], 'of a `kubectl` step');
  readTemplate(place.at('kubectl'), context);
  const command = readCommand(place);
  // It may bring into being a resource that other steps name.
  if (printJson(place.at('body').value ?? null).includes('CustomResourceDefinition'))
    context.checkTarget(new Place(place.source, place.path, 'customresourcedefinitions'), 'create');
  const variables = command.command === 'edit' ? [...context.variables, OPENED] : context.variables;
  return { kind: 'kubectl', path: place.path, ...command, ...readPayload(place, { ...context, variables }) };
}

function readRequest(place: Place, verb: Verb, context: StepContext): Omit<RequestStep, 'path'> {
  place.only([verb, 'if', 'as', 'namespace', 'query', 'note', ...VERB_KEYS[verb]], `of a \`${verb}\` step`);
  function template(key: string): string | undefined {
    const field = place.optional(key);
    if (field) readTemplate(field, context);
    return field?.text();
  }
  const fields = (key: string) => place.optional(key) && readFields(place.at(key), context);
  const target = template(verb) ?? place.at(verb).text();
  if (!isTemplate(target)) context.checkTarget(place.at(verb), verb);
  if (VERB_KEYS[verb].includes('from') && !['from', 'body', 'set'].some((key) => place.optional(key))) {
    place.fail(`This \`${verb}\` has nothing to send. Give it \`body\`, \`from\` or \`set\``);
  }
  return {
    kind: 'request',
    verb,
    target,
    namespace: template('namespace'),
    query: fields('query'),
    ...readPayload(place, context),
    type: place.optional('type')?.choice(PATCH_TYPES),
    force: place.optional('force')?.flag(),
    manager: template('manager'),
    cached: place.optional('cached')?.flag(),
  };
}

function readReason(place: Place): string {
  const reason = place.text();
  const meant = REASONS.find((known) => known.toLowerCase() === reason.toLowerCase());
  if (meant && meant !== reason) place.fail(`The server spells this reason \`${meant}\``);
  if (!/^[A-Za-z]+$/.test(reason)) place.fail('A reason is one word, such as Conflict. Statuses go under `codes`');
  return reason;
}

function readBlock(place: Place, action: 'retry' | 'loop' | 'each', context: StepContext): Step {
  place.only([action, 'if', 'steps', ...(action === 'each' ? ['as'] : [])], `of a \`${action}\` step`);
  const { path } = place;
  const options = place.at(action);
  const until = options.optional('until')?.text();
  const steps = readSteps(place.optional('steps') ?? place.fail(`\`${action}\` needs \`steps\` beside it`), context);
  if (action === 'each') {
    const items = Array.isArray(options.value)
      ? readTemplate(options, context)
      : `\${{ ${readExpression(options, context)} }}`;
    return { kind: action, path, items, as: place.optional('as') ? checkName(place.at('as')) : 'item', steps };
  }
  options.only(Object.keys(action === 'retry' ? RETRY_KEYS : LOOP_KEYS), `of \`${action}\``);
  if (action === 'retry') {
    const reasons = options.at('reasons').oneOrMore().map(readReason);
    const written = options.optional('codes')?.oneOrMore();
    const codes = written?.map((code) => code.integer(0, 599)) ?? (reasons.length > 0 ? [] : [409]);
    const attempts = options.optional('attempts')?.integer(1, LIMITS.repeats) ?? 5;
    return {
      kind: action,
      path,
      codes,
      reasons,
      attempts,
      backoff: options.optional('backoff')?.duration() ?? 0,
      until,
      steps,
    };
  }
  return {
    kind: action,
    path,
    times: options.optional('times')?.integer(1, LIMITS.repeats),
    while: options.optional('while') && readExpression(options.at('while'), context),
    every: options.optional('every')?.duration() ?? 0,
    until,
    steps,
  };
}

const seeingStore = (context: StepContext): StepContext => ({
  ...context,
  checkLookUp: (target) => context.checkTarget(target, 'get'),
});

function readAction(place: Place, kind: Action, context: StepContext): Step {
  const { path } = place;
  if (kind === 'retry' || kind === 'loop' || kind === 'each') return readBlock(place, kind, context);
  if (kind === 'kubectl') return readCommandStep(place, context);
  if (isVerb(kind)) return { ...readRequest(place, kind, context), path };
  const value = place.only([kind, 'if', ...(kind === 'wait' ? ['note'] : [])], `of a \`${kind}\` step`).at(kind);
  switch (kind) {
    case 'let':
    case 'share':
      if (kind === 'let') for (const [name, field] of value.entries()) checkName(field, name);
      return {
        kind,
        path,
        values: readFields(value, kind === 'let' && context.isRecorded ? seeingStore(context) : context),
      };
    case 'wait':
    case 'requeue':
      if (kind === 'requeue' && !context.reconciles) value.fail('Only a client with `reconcile` can requeue');
      return { kind, path, duration: value.duration(), note: place.optional('note')?.text() };
    case 'await':
      return {
        kind,
        path,
        condition: readExpression(value, { ...seeingStore(context), variables: [...context.variables, 'clients'] }),
      };
    case 'send':
    case 'close':
      return { kind, path, signal: value.text() };
    case 'unwatch':
      return { kind, path, name: value.text() };
    case 'return':
      return { kind, path };
  }
}

const isVerb = (action: Action): action is Verb => Object.hasOwn(VERB_KEYS, action);

function readStep(place: Place, context: StepContext): Step {
  context.countStep(place);
  if (!isObject(place.value)) place.fail('A step must be a map, such as `get: configmap/counter`');
  const [action, second] = Object.keys(place.value).flatMap((key) => ACTIONS.filter((known) => known === key));
  if (second)
    place.at(second).fail(`One step cannot both \`${action}\` and \`${second}\`. Start a new step with \`-\``);
  const condition = place.optional('if') && readExpression(place.at('if'), context);
  if (action) return { ...readAction(place, action, context), if: condition };
  if (!place.optional('steps')) {
    const unknown = Object.keys(place.value).find((key) => key !== 'if' && !Object.hasOwn(REQUEST_KEYS, key));
    const problem = unknown ? `\`${unknown}\` is not a kind of step.` : 'This step does not say what to do.';
    (unknown ? place.at(unknown) : place).fail(`${problem} ${suggest(unknown ?? '', ACTIONS)}`);
  }
  place.only(['if', 'steps', 'else', ...ACTIONS]);
  const [steps, otherwise] = [readSteps(place.at('steps'), context), readSteps(place.at('else'), context)];
  return { kind: 'group', path: place.path, if: condition, steps, else: otherwise };
}

export const readSteps = (place: Place, context: StepContext): Step[] =>
  place.list().map((step) => readStep(step, context));
