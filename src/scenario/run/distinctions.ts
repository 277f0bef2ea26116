// Which differences between two worlds a scenario could notice. A search merges worlds that differ in nothing else.
//
// Every test here errs towards "it could": a mention is enough. That costs states, and never a verdict.
import { isWrite } from '../../client/http.ts';
import { PAGE_SIZE } from '../../client/kubectl/base/subject.ts';
import { printJson } from '../../json/text.ts';
import { compile } from '../expression/evaluate.ts';
import { builtInClients } from '../format/built-in-clients.ts';
import { allSteps, type Client, type RequestStep, type Scenario, type Step } from '../format/scenario.ts';
import { uses } from './liveness.ts';
import { type ScenarioText, textOf } from './scenario-text.ts';

export interface Distinctions {
  /** The changes that led to the present store. */
  readonly history: boolean;
  /** The values of versions and uids. If not, it matters only which of them are equal. */
  readonly versions: boolean;
  /** The number of changes so far, from which generated names and addresses follow. */
  readonly revision: boolean;
  /** `metadata.generation`, which grows for as long as a spec is fought over. */
  readonly generations: boolean;
  /** `ignored`: it matters only which times are equal. `relative`: also their order, and how far off each deadline is. */
  readonly clock: 'ignored' | 'relative' | 'absolute';
  /** How many rounds the open-ended loops have had. If not, a round that changes nothing leads back to where it began. */
  readonly rounds: boolean;
  /** The clients whose copies differ in nothing but their names, which nothing looks at. */
  readonly interchangeable: ReadonlySet<string>;
  /** The writes that are built from something that can change while they are on their way. */
  readonly earlyWrites: ReadonlySet<object>;
}

const UNDERSTOOD: readonly string[] =
  'request retry loop each group let share wait requeue await send close unwatch return'.split(' ');

export const UID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;
const DATE = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)?/g;
const STRING_LITERAL = /'[^'\\]*'|"[^"\\]*"/g;
/** A refusal's text can quote versions, uids and managers. */
const REFUSAL_TEXT = /\b(message|causes|details)\b/;
/** What is in these maps and lists was put there by the scenario. */
const OWN_CONTENT = '(data|labels|annotations|items|clients)';
const SAME_IDENTITY =
  /(?<=^|[(,]|&&|\|\|)\s*[\w.]+\.(uid|resourceVersion)\s*[=!]=\s*[\w.]+\.metadata\.\1\s*(?=$|[),?]|&&|\|\|)/g;
const IS_BEING_DELETED = /\bhas\(([^()]|\([^()]*\))*\.deletionTimestamp\)|\.\?deletionTimestamp\.hasValue\(\)/g;

const mentions = (texts: readonly string[], pattern: RegExp) => texts.some((text) => text.search(pattern) >= 0);
const referencesOf = (expressions: readonly string[]) => expressions.flatMap((source) => compile(source).references);
const stepsOf = (client: Client) => allSteps(client.steps);
const isRequest = (step: Step): step is RequestStep => step.kind === 'request';
const hasOpenLoop = (client: Client) =>
  !!client.reconcile || stepsOf(client).some((step) => step.kind === 'loop' && step.times === undefined);

/** The words before each `[…]` that is not a literal. */
function computedIndexes(expression: string): string[] {
  const indexes = expression.replace(STRING_LITERAL, '0').matchAll(/(\w+|[)\]}])\s*\[(?!\??\s*\d+\s*\])/g);
  return [...indexes].flatMap(([, receiver = '']) => (receiver === 'in' ? [] : receiver));
}

/** Whether it can get at a field without naming it: by a computed key, or by turning a whole object into text. */
function reachesUnnamedFields({ expressions, embedded, keys }: ScenarioText): boolean {
  const ownContent = new RegExp(`^${OWN_CONTENT}$`);
  const isScalar = ([name, ...fields]: readonly string[]) =>
    /^(client|index|round|attempt|request|now)$/.test(name ?? '') ||
    fields.some((field) => /^(data|name|namespace|labels|annotations)$/.test(field));
  const code = expressions.map((expression) => expression.replace(STRING_LITERAL, '0'));
  return (
    expressions.flatMap(computedIndexes).some((receiver) => !ownContent.test(receiver)) ||
    // Two-variable macros, functions of a whole map, and maps with a computed key.
    mentions(
      code,
      /\.(all|exists\w*)\(\s*\w+\s*,\s*\w+\s*,|\b(transform\w+|format|values|json)\b|\{(?!\s*(\}|0\s*:))|\{.*,(?!\s*0\s*:)/s,
    ) ||
    !referencesOf(embedded).every(isScalar) ||
    mentions(keys, /metadata\W*\$\{\{/)
  );
}

/** Whether a request can ask the server about the past: by a watch, or by a list from an earlier version. */
function asksForHistory(requests: readonly RequestStep[], text: ScenarioText): boolean {
  const asked = requests.flatMap(({ target, query }) => [target, ...Object.keys(query ?? {})]);
  const literals = text.expressions.flatMap((expression) => expression.match(/'[^']*'|"[^"]*"/g) ?? []);
  // A computed target could bring a query with it.
  const mayBringQuery = mentions(asked, /\$\{\{/) && mentions([...literals, ...text.strings], /[?\\]|watch/);
  const hasComputedParameter = requests.some(({ query }) => mentions(Object.keys(query ?? {}), /\$\{\{/));
  return (
    requests.some(({ verb }) => verb === 'watch') ||
    mentions(asked, /resourceVersion|continue|watch|\?/) ||
    mayBringQuery ||
    hasComputedParameter
  );
}

/** kubectl waits by a watch from the version of a list, and reads a long list in pages. */
const commandAsksForHistory = (step: Step, { given }: Scenario) =>
  step.kind === 'kubectl' &&
  (['delete', 'wait', 'rollout status'].includes(step.command) ||
    mentions(step.words, /^(-\w*w|--watch|\$\{\{)/) ||
    given.length > Number(PAGE_SIZE) / 2);

/** A list has a version of its own, which any use of it apart from its `items` might see. */
function usesWholeList(requests: readonly RequestStep[], scenario: Scenario, { expressions }: ScenarioText): boolean {
  const mayList = ({ verb, target }: RequestStep) => verb === 'list' || verb === 'delete' || /^[/$]/.test(target);
  const names = requests.flatMap((step) => (step.as && mayList(step) ? step.as : []));
  const code = expressions.map((expression) =>
    expression.replace(/\[\??\s*['"](\w+)['"]\s*\]/g, '.$1').replace(STRING_LITERAL, '0'),
  );
  const isUsedWhole = (name: string) =>
    mentions(code, new RegExp(`\\b${name}\\b(?!\\.\\??items\\b)`)) ||
    requests.some(({ from }) => from === name) ||
    new RegExp(`\\b${name}\\.metadata\\b`).test(scenario.source);
  return names.some(isUsedWhole);
}

function seesVersions(text: ScenarioText, requests: readonly RequestStep[]): boolean {
  const expressions = text.expressions.map((expression) => expression.replace(SAME_IDENTITY, ' true '));
  return (
    mentions([...expressions, ...text.strings], /resourceVersion|\buid\b/) ||
    mentions(expressions, REFUSAL_TEXT) ||
    // Their keys quote the uids of owners.
    mentions(expressions, /managedFields/) ||
    mentions(text.keys, /resourceVersion/) ||
    mentions([printJson(requests)], UID)
  );
}

function clockOf(
  scenario: Scenario,
  steps: readonly Step[],
  text: ScenarioText,
  startsAt: number,
): Distinctions['clock'] {
  const expressions = text.expressions.map((expression) => expression.replace(IS_BEING_DELETED, ' true '));
  const isRead =
    mentions(expressions, /\bnow\b|time|managedFields/i) ||
    mentions(text.strings, /\/\w*time|managedFields|gracePeriodSeconds|dryRun/i) ||
    mentions(text.keys, /managedFields|^gracePeriodSeconds|dryRun/) ||
    // A token expires.
    mentions(text.strings, /tokenreview/i) ||
    (scenario.source.match(DATE) ?? []).some((date) => !(Date.parse(date) < startsAt));
  if (isRead) return 'absolute';
  // Requeues fall due in the order of their deadlines, which is the order that they were made in if all are as long.
  const requeues = scenario.clients.map(
    (client) => new Set(stepsOf(client).flatMap((step) => (step.kind === 'requeue' ? step.duration : []))),
  );
  if (text.stamped.length === 0 && requeues.every(({ size }) => size < 2)) return 'ignored';
  // A definition's rules are among the strings.
  const readers = [...expressions, ...text.strings.filter((string) => /\bself\b/.test(string))];
  const readsStamp = text.stamped.some((field) => mentions(readers, new RegExp(`\\b${field}\\b`)));
  const durations = steps.flatMap((step) => [
    'duration' in step && step.duration,
    'backoff' in step && step.backoff,
    'every' in step && step.every,
  ]);
  const isInSeconds = durations.every((duration) => !duration || duration % 1000 === 0);
  return readsStamp || !isInSeconds || expressions.flatMap(computedIndexes).length > 0 ? 'absolute' : 'relative';
}

function interchangeableIn(scenario: Scenario, families: readonly Client[], text: ScenarioText): string[] {
  const namesManagers =
    mentions([...text.expressions, ...text.strings, ...text.keys], /managedFields|\bmanager\b|fieldManager/) ||
    mentions(text.expressions, REFUSAL_TEXT) ||
    referencesOf(text.expressions).some(([name, field]) => name === 'clients' && field === undefined) ||
    families.flatMap(stepsOf).some((step) => isRequest(step) && step.manager?.includes('${{'));
  if (namesManagers) return [];
  const { faults, allowedLeaks } = scenario;
  const everything = [...text.expressions, ...text.strings, ...text.keys, ...allowedLeaks];

  function isInterchangeable(client: Client): boolean {
    const copies = scenario.clients.filter(({ family }) => family === client.family);
    const steps = stepsOf(client);
    const own = textOf({ ...scenario, given: [], checks: [] }, steps);
    const knowsItself = referencesOf(own.expressions).some(([name]) => name === 'client' || name === 'index');
    const { name: _name, index: _index, steps: _steps, ...settings } = client;
    const hasOwnSettings = copies.some((copy) =>
      Object.entries(settings).some(([key, value]) => copy[key as keyof Client] !== value),
    );
    const isSingledOut =
      everything.some((part) => part.includes(`${client.family}-`)) ||
      faults.some(({ clients }) => new Set(copies.map(({ name }) => clients.includes(name))).size > 1);
    // What is left running is reported by the name of the copy.
    const has = (kind: Step['kind']) => steps.some((step) => step.kind === kind);
    const mayLeak =
      client.background ||
      hasOpenLoop(client) ||
      (has('await') && has('loop')) ||
      steps.some((step) => isRequest(step) && step.verb === 'watch');
    return copies.length > 1 && !knowsItself && !hasOwnSettings && !isSingledOut && !mayLeak;
  }
  return families.filter(isInterchangeable).map(({ family }) => family);
}

function earlyWritesOf(client: Client): Step[] {
  const requests = stepsOf(client).filter(isRequest);
  const events = requests.flatMap(({ verb, as }) => (verb === 'watch' && as ? as : []));
  const changing = ['now', 'shared', 'watching', ...events];
  const writes = [
    ...requests.filter(({ verb }) => isWrite(verb)),
    ...stepsOf(client).filter((step) => step.kind === 'kubectl'),
  ];
  return writes.filter((step) => uses(step).some((name) => changing.includes(name)));
}

export function distinctionsOf(scenario: Scenario, startsAt: number): Distinctions {
  const { server, faults, given, stated } = scenario;
  const families = scenario.clients.filter(({ index }) => index === 1);
  const steps = families.flatMap(stepsOf);
  const requests = steps.filter(isRequest);
  const text = textOf(scenario, steps);
  // Controllers and admission rules are programs of their own, which may look at anything.
  const seesAll =
    builtInClients(server).length > 0 ||
    scenario.webhooks.length > 0 ||
    steps.some(({ kind }) => !UNDERSTOOD.includes(kind)) ||
    mentions([printJson([given, requests])], /admissionregistration|webhook/i) ||
    reachesUnnamedFields(text);
  const history =
    asksForHistory(requests, text) ||
    steps.some((step) => commandAsksForHistory(step, scenario)) ||
    faults.some(({ kind }) => kind === 'stale-restart');
  // The unlocked server compares versions by their order.
  const versions =
    seesAll ||
    history ||
    server.concurrency === 'unlocked' ||
    seesVersions(text, requests) ||
    usesWholeList(requests, scenario, text);
  const clock = seesAll ? 'absolute' : clockOf(scenario, steps, text, startsAt);
  const countsRounds = stated.rounds || referencesOf(text.expressions).some(([name]) => name === 'round');
  return {
    history,
    versions,
    revision: versions || /generateName|clusterIP|nodePort|token/i.test(scenario.source),
    generations: versions || /generation/i.test(printJson([given, steps, text.expressions])),
    clock,
    rounds: countsRounds || !families.some((client) => hasOpenLoop(client) && !client.background),
    interchangeable: new Set(seesAll ? [] : interchangeableIn(scenario, families, text)),
    earlyWrites: new Set(families.flatMap(earlyWritesOf)),
  };
}
