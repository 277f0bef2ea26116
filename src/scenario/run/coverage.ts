// Whether the scenario did what it says. Checks can hold merely because a client broke down or never got to write, so
// a run or a search notes here what became of each step, and whatever is amiss becomes a doubt about its verdict.
import { allStored, type Change, type ClusterState } from '../../apiserver/index.ts';
import { isSuccess } from '../../client/http.ts';
import type { JsonObject } from '../../json/json.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import type { SourcePath } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { suggest } from '../../text/suggest.ts';
import { listed } from '../../text/wording.ts';
import type { Doubt } from '../../trace/trace.ts';
import type { Check, CommandStep, RequestStep, Scenario } from '../format/scenario.ts';
import { locate } from '../format/source.ts';

type SendingStep = RequestStep | CommandStep;

const MAX_DOUBTS = 10;

interface Skip {
  readonly who: string;
  readonly variable: string;
  readonly status: JsonObject;
}

/** The line of the expression that a message quotes, or else the first line of the step. */
function lineOf(source: string, { path, message }: Doubt): number | undefined {
  const position = path && locate(source, path);
  if (!position) return undefined;
  const quoted = /`([^`\n…]{1,40})/.exec(message)?.[1] ?? '';
  const lines = source.split('\n').slice(position.line - 1, position.endLine);
  const offset = lines.findIndex((line) => line.includes(quoted));
  return position.line + Math.max(0, offset);
}

export class Coverage {
  /** Each name that the server made up, and how to speak of it: `web-*`. */
  readonly generatedNames = new Map<string, string>();
  private readonly scenario: Scenario;
  private readonly start: ClusterState;
  /** One for each kind and place, however many orders or copies meet it. */
  private readonly noted = new Map<string, Doubt>();
  private readonly built = new Set<SendingStep>();
  private readonly skipped = new Map<SendingStep, Skip>();
  private readonly accepted = new Set<SendingStep>();
  private readonly refused = new Map<SendingStep, { readonly write: string; readonly statuses: Set<number> }>();
  private readonly namespacesChecked = new Map<string, Check>();
  private readonly namespacesCreated = new Set<string>();
  private readonly namesCreated = new Set<string>();

  constructor(scenario: Scenario, start: ClusterState) {
    this.scenario = scenario;
    this.start = start;
  }

  note(kind: Doubt['kind'], message: string, path?: SourcePath): void {
    const key = printJson([kind, path]);
    if (!this.noted.has(key)) this.noted.set(key, { kind, message, path });
  }

  noteLongShuffle({ path }: SendingStep, items: number): void {
    const message = `A list has ${items} items, and \`shuffled-list\` tries every order of only up to ${LIMITS.shuffledItems}.`;
    this.note('limit', message, path);
  }

  noteBuilt(step: SendingStep): void {
    this.built.add(step);
  }

  noteSkipped(step: SendingStep, skip: Skip): void {
    if (!this.skipped.has(step)) this.skipped.set(step, skip);
  }

  noteWrite(step: SendingStep, write: string, status: number): void {
    if (isSuccess(status)) this.accepted.add(step);
    else if (this.refused.has(step)) this.refused.get(step)?.statuses.add(status);
    else this.refused.set(step, { write, statuses: new Set([status]) });
  }

  noteLookUp(check: Check, namespace: string): void {
    if (namespace && !this.namespacesChecked.has(namespace)) this.namespacesChecked.set(namespace, check);
  }

  noteChanges(changes: readonly Change[]): void {
    for (const { type, ref, object } of changes) {
      if (type !== 'ADDED') continue;
      const { generateName } = object.metadata;
      if (generateName) this.generatedNames.set(ref.name, `${generateName}*`);
      this.namesCreated.add(ref.name);
      if (ref.resource === 'namespaces') this.namespacesCreated.add(ref.name);
    }
  }

  /** A sentence for each write that was sent, and never once accepted. */
  alwaysRefused(): string[] {
    const never = [...this.refused].filter(([step]) => !this.accepted.has(step));
    return never.map(
      ([, { write, statuses }]) =>
        `${write} is never accepted: it gets ${listed([...statuses].sort((a, b) => a - b).map(String))}.`,
    );
  }

  /** Whether another order might well not have given this refusal. */
  private dependsOnOrder(status: JsonObject): boolean {
    if (this.scenario.faults.some(({ kind }) => Number(kind) === status.code)) return true;
    if (status.code !== 404) return status.code === 409 || status.code === 410;
    const name = textIn(objectIn(status.details).name);
    return this.namesCreated.has(name) || allStored(this.start).some(({ ref }) => ref.name === name);
  }

  private neverBuilt(isEveryOrder: boolean): Doubt[] {
    return [...this.skipped].flatMap(([step, { who, variable, status }]): Doubt[] => {
      if (this.built.has(step) || (!isEveryOrder && this.dependsOnOrder(status))) return [];
      const what = step.kind === 'kubectl' ? `kubectl ${step.command}` : `${step.verb} of ${step.target}`;
      const why = `\`${variable}\` holds a refusal, not an object (${textIn(status.message)})`;
      return [
        {
          kind: 'never-sent',
          message: `${who}'s ${what} is never sent: ${why}.`,
          path: step.path,
        },
      ];
    });
  }

  private missingNamespaces(): Doubt[] {
    if (this.namespacesChecked.size === 0) return [];
    const atStart = allStored(this.start).flatMap(({ ref }) => (ref.resource === 'namespaces' ? ref.name : []));
    const existing = [...atStart, ...this.namespacesCreated];
    return [...this.namespacesChecked].flatMap(([namespace, { expression, path }]): Doubt[] => {
      if (existing.includes(namespace)) return [];
      const message = `The check \`${expression}\` looks in the namespace \`${namespace}\`, which never exists. ${suggest(namespace, existing)}`;
      return [{ kind: 'missing-namespace', message: message.trim(), path }];
    });
  }

  /** That something never happens is known only once `one-order`, or `every-order`, has been followed to its end. */
  doubts(covered: 'part' | 'one-order' | 'every-order'): Doubt[] {
    const absences =
      covered === 'part' ? [] : [...this.neverBuilt(covered === 'every-order'), ...this.missingNamespaces()];
    return [...this.noted.values(), ...absences]
      .slice(0, MAX_DOUBTS)
      .map((doubt) => ({ ...doubt, line: lineOf(this.scenario.source, doubt) }));
  }
}
