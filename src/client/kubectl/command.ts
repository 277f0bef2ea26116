// A kubectl command under way, as plain data: what was typed, and what it has been told since. What it does next is
// found by running it again on those inputs, so a search can fork it and compare it like any other state.
import { type KubeObject, rememberingObjects } from '../../apiserver/index.ts';
import { resourcesWith } from '../../apiserver/routing/catalog.ts';
import type { Json } from '../../json/json.ts';
import { Failure } from './base/failure.ts';
import type { Answer, Input, Need } from './base/needs.ts';
import { type Printed, Session } from './base/session.ts';
import { readCommandLine } from './subcommands.ts';

export interface Command {
  /** Its arguments, as a shell has split them. */
  readonly words: readonly string[];
  /** A string is the text of manifests. */
  readonly stdin?: Json;
  /** The namespace of its kubeconfig. */
  readonly namespace: string;
  /** The CustomResourceDefinitions when it started, which stand for discovery. */
  readonly definitions: readonly KubeObject[];
  readonly inputs: readonly Input[];
}

export interface Exit {
  readonly kind: 'exit';
  readonly code: number;
  /** The refusal that made it fail. */
  readonly refusal?: Answer;
  /** What it printed as JSON or YAML, or else its standard output without the last line break. */
  readonly result: Json;
}

export interface CommandProgress {
  readonly printed: readonly Printed[];
  readonly next: Need | Exit;
}

export const textOf = (printed: readonly Printed[], stream?: Printed['stream']) =>
  printed.flatMap((piece) => (piece.stream === (stream ?? piece.stream) ? piece.text : [])).join('');

function exit(session: Session): Exit {
  const { failures, shown } = session;
  const [only, second] = failures;
  const message = second ? failures.map(({ amongOthers }) => amongOthers).join('\n') : only?.alone;
  if (message !== undefined) session.complain(message.replace(/\n$/, ''));
  return {
    kind: 'exit',
    code: only ? 1 : session.exitCode,
    refusal: failures.find(({ answer }) => answer)?.answer,
    result: shown.length > 1 ? shown : (shown[0] ?? textOf(session.printed, 'stdout').replace(/\n+$/, '')),
  };
}

/** Throws a `StepError` for a command line that is not supported. */
export const progressOf = rememberingObjects((command: Command): CommandProgress => {
  const { subcommand, flags } = readCommandLine(command.words);
  const session = new Session(flags, command.stdin, resourcesWith(command.definitions), command.namespace);
  try {
    const work = subcommand.run(session);
    let step = work.next();
    for (const input of command.inputs) step = work.next(input);
    if (!step.done) return { printed: session.printed, next: step.value };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    session.failures.push(error);
  }
  return { next: exit(session), printed: session.printed };
});

/** The command once its present need is met. */
export const given = (command: Command, input: Input): Command => ({ ...command, inputs: [...command.inputs, input] });
