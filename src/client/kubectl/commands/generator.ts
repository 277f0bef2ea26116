// What the commands that make up an object have in common: create's generators, run, expose and autoscale.
import type { KubeObject } from '../../../apiserver/index.ts';
import { marshal } from '../../../go/print.ts';
import type { JsonObject } from '../../../json/json.ts';
import { isSuccess } from '../../http.ts';
import { Failure, messageOf, usageFailure } from '../base/failure.ts';
import { type FlagTable, SWITCH, VALIDATE_FLAG, WRITE_FLAGS } from '../base/flags.ts';
import { LAST_APPLIED, withAnnotation } from '../base/manifests.ts';
import { resultOf, type Work } from '../base/needs.ts';
import { splitPair } from '../base/selection.ts';
import { accepted, type Session, type Subcommand } from '../base/session.ts';
import { collectionOf, subjectIn } from '../base/subject.ts';
import { printWritten } from '../print/objects.ts';

export const GENERATOR_FLAGS: FlagTable = { ...WRITE_FLAGS, 'save-config': SWITCH };

export interface Creation {
  /** The plural of its resource. */
  readonly type: string;
  readonly name: string;
  /** With the empty fields that kubectl's Go types leave in. */
  readonly fields: JsonObject & { metadata?: JsonObject };
  readonly query: Record<string, string | undefined>;
  readonly done: string;
  /** What a refusal's message starts with, where kubectl does not print the server's Status. */
  readonly context?: string;
}

export function* createGenerated(session: Session, { type, name, fields, query, done, context }: Creation): Work {
  const subject = subjectIn(session, type);
  const { apiVersion, info } = subject.resource;
  const namespace = (info.namespaced && session.flags.text('namespace')) || undefined;
  const { metadata, ...content } = fields;
  let object = { kind: info.kind, apiVersion, metadata: { name, namespace, ...metadata }, ...content } as KubeObject;
  if (session.flags.isOn('save-config')) object = withAnnotation(object, LAST_APPLIED, `${marshal(object)}\n`);
  if (session.dryRun === 'client') return printWritten(session, object, done);
  const answer = yield* session.send({ verb: 'create', path: collectionOf(subject), query, body: object });
  if (context && !isSuccess(answer.status)) throw new Failure(context + messageOf(answer), answer);
  printWritten(session, accepted(answer), done);
}

interface Generating extends Pick<Creation, 'type' | 'context'> {
  /** What follows `create`. */
  readonly command: string;
  readonly flags?: FlagTable;
  fields(session: Session, name: string): Creation['fields'] | Work<Creation['fields']>;
}

/** A subcommand of `kubectl create`. */
export const generator = (generating: Generating): Subcommand => ({
  flags: { ...GENERATOR_FLAGS, ...VALIDATE_FLAG, ...generating.flags },
  *run(session) {
    const { operands } = session.flags;
    const [name] = operands;
    if (name === undefined || operands.length > 1)
      throw usageFailure(`create ${generating.command}`, `exactly one NAME is required, got ${operands.length}`);
    const fields = yield* resultOf<Creation['fields']>(generating.fields(session, name));
    const { type, context } = generating;
    const query = session.validatingQuery('kubectl-create');
    yield* createGenerated(session, { type, name, fields, context, query, done: 'created' });
  },
});

/** From `a=1,b=2`. Nothing if there is no pair. */
export function pairsIn(pairs: readonly string[]): Record<string, string> | undefined {
  const entries = pairs.map((pair) => {
    const [key, value] = splitPair(pair);
    if (!key || value === undefined) throw new Failure(`unexpected label spec: ${pair}`);
    return [key, value] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export const numberOrName = (text: string | undefined) => (text && /^\d{1,9}$/.test(text) ? Number(text) : text);

export const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
