// One run of kubectl: its arguments, its way to the server, and what it has printed.
import type { KubeObject, Resource } from '../../../apiserver/index.ts';
import { quote } from '../../../go/print.ts';
import type { Json } from '../../../json/json.ts';
import { isSuccess } from '../../http.ts';
import type { ClientRequest } from '../../request.ts';
import { Failure, Refused, statusOf } from './failure.ts';
import type { Flags, FlagTable } from './flags.ts';
import { type Answer, obtain, type Purpose, type Work } from './needs.ts';

export interface Subcommand {
  readonly flags: FlagTable;
  /** The values of `--output` that it takes, where they are not the usual ones. */
  readonly formats?: readonly string[];
  run(session: Session): Work;
}

export interface Printed {
  readonly stream: 'stdout' | 'stderr';
  readonly text: string;
}

/** The server takes the field manager from this when a request names none. */
const USER_AGENT = 'kubectl/v1.34.3';

const RETRIES_AFTER = 10;

const VALIDATIONS = new Map([
  ['strict', 'Strict'],
  ['true', 'Strict'],
  ['warn', 'Warn'],
  ['ignore', 'Ignore'],
  ['false', 'Ignore'],
]);

/** The body of an answer, unless it is a refusal. */
export function accepted<Body = KubeObject>(answer: Answer, context?: string): Body {
  if (!isSuccess(answer.status)) throw new Refused(answer, context);
  return answer.body as Body;
}

export class Session {
  readonly flags: Flags;
  readonly stdin: Json | undefined;
  /** What discovery would list. */
  readonly resources: readonly Resource[];
  readonly namespace: string;
  readonly printed: Printed[] = [];
  /** The objects that it has printed whole, as JSON or YAML. */
  readonly shown: Json[] = [];
  /** Errors that it goes on after, and prints at its end. */
  readonly failures: Failure[] = [];
  /** For a command that fails without an error. */
  exitCode = 0;
  private readonly warned = new Set<string>();

  constructor(flags: Flags, stdin: Json | undefined, resources: readonly Resource[], namespace: string) {
    this.flags = flags;
    this.stdin = stdin;
    this.resources = resources;
    this.namespace = flags.text('namespace') ?? namespace;
  }

  write(text: string): void {
    this.printed.push({ stream: 'stdout', text });
  }

  say(line: string): void {
    this.write(`${line}\n`);
  }

  complain(line: string): void {
    this.printed.push({ stream: 'stderr', text: `${line}\n` });
  }

  warn(text: string): void {
    if (!this.warned.has(text)) this.complain(`Warning: ${text}`);
    this.warned.add(text);
  }

  get dryRun(): 'client' | 'server' | undefined {
    const value = this.flags.text('dry-run') ?? 'none';
    if (value === 'client' || value === 'server') return value;
    if (value === 'none') return undefined;
    throw new Failure(`Invalid dry-run value (${value}). Must be "none", "server", or "client".`);
  }

  /** The query of a write. Without a manager, the server takes it from the user agent. */
  writeQuery(manager?: string): Record<string, string | undefined> {
    return {
      dryRun: this.dryRun === 'server' ? 'All' : undefined,
      fieldManager: manager && (this.flags.text('field-manager') ?? manager),
    };
  }

  /** As `writeQuery`, for the commands that have `--validate`. */
  validatingQuery(manager: string): Record<string, string | undefined> {
    const asked = this.flags.text('validate') ?? 'strict';
    const fieldValidation = VALIDATIONS.get(asked);
    if (fieldValidation) return { ...this.writeQuery(manager), fieldValidation };
    throw new Failure(
      `invalid - validate option ${quote(asked)}; must be one of: strict (or true), warn, ignore (or false)`,
    );
  }

  private completed(request: ClientRequest): ClientRequest {
    const [user, groups] = [this.flags.text('as'), this.flags.all('as-group')];
    const headers = {
      ...request.headers,
      'user-agent': USER_AGENT,
      ...(user && { 'impersonate-user': user }),
      ...(groups.length > 0 && { 'impersonate-group': groups.join(', ') }),
    };
    const parameters = Object.entries(request.query ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
    return { ...request, headers, query: Object.fromEntries(parameters) };
  }

  /** Sends a request, and again after a pause if a busy server asks for that. */
  *send(request: ClientRequest, purpose?: Purpose): Work<Answer> {
    for (let retries = 0; ; retries++) {
      const answer = yield* obtain({ kind: 'answer', request: this.completed(request), ...purpose });
      for (const warning of answer.warnings ?? []) this.warn(warning);
      const isBusy = answer.status === 429 || answer.status >= 500;
      const seconds = isBusy ? statusOf(answer).details?.retryAfterSeconds : undefined;
      if (!seconds || retries === RETRIES_AFTER) return answer;
      yield* obtain({ kind: 'pause', duration: seconds * 1000 });
    }
  }

  /** As `send`, for a request whose refusal is an error. */
  *call<Body = KubeObject>(request: ClientRequest, context?: string): Work<Body> {
    return accepted<Body>(yield* this.send(request), context);
  }

  /** Rests until the request would get an answer that will do. False means that the time ran out first. */
  *poll(request: ClientRequest, willDo: (answer: Answer) => boolean, timeout?: number): Work<boolean> {
    return (yield* obtain({ kind: 'poll', request: this.completed(request), willDo, timeout })) === 'ready';
  }

  /** Does one object's part of a command. Its failure does not keep the others from theirs. */
  *attempt<Result>(work: () => Work<Result>): Work<Result | undefined> {
    try {
      return yield* work();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.failures.push(error);
      return undefined;
    }
  }
}
