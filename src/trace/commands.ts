// The kubectl commands of a run: when each ran, and what it printed when.
import type { Printed } from '../client/kubectl/base/session.ts';
import { type Command, progressOf } from '../client/kubectl/command.ts';
import { joinWords } from '../client/kubectl/words.ts';
import type { Json } from '../json/json.ts';
import type { SourcePath } from '../text/error.ts';

/** The name of a command's watch, and of the variable in which its events arrive. No scenario can use it. */
export const COMMAND_WATCH = 'kubectl-watch';

export interface TracedCommand {
  readonly client: string;
  readonly step: SourcePath;
  /** With its expressions filled in, and without the word `kubectl`. */
  readonly line: string;
  readonly words: readonly string[];
  readonly stdin?: Json;
  /** What `edit` showed in its editor, and what was saved there. */
  readonly edited?: { readonly opened: Json; readonly saved: Json };
  /** Its first move, and the latest that took it further. */
  readonly first: number;
  readonly last: number;
  readonly printed: readonly (Printed & { readonly move: number })[];
  /** Absent if it has not ended. */
  readonly exitCode?: number;
}

/** A command, as a move has left it. */
export interface CommandNews extends Pick<TracedCommand, 'client' | 'step'> {
  readonly command: Command;
  readonly isNew: boolean;
}

export class CommandRecorder {
  readonly commands: TracedCommand[] = [];
  /** By client: its latest command, and that one's index. */
  private readonly latest = new Map<string, { command: Command; index: number }>();

  record({ client, step, command, isNew }: CommandNews, move: number): void {
    const before = isNew ? undefined : this.latest.get(client);
    const index = before?.index ?? this.commands.length;
    this.latest.set(client, { command, index });
    const { first = move, printed: earlier = [], edited } = this.commands[index] ?? {};
    const met = before && progressOf(before.command).next;
    const { printed, next } = progressOf(command);
    this.commands[index] = {
      client,
      step,
      line: joinWords(command.words),
      words: command.words,
      stdin: command.stdin,
      edited: met?.kind === 'edit' ? { opened: met.object, saved: command.inputs.at(-1) as Json } : edited,
      first,
      last: move,
      printed: [...earlier, ...printed.slice(earlier.length).map((piece) => ({ ...piece, move }))],
      exitCode: next.kind === 'exit' ? next.code : undefined,
    };
  }
}

/** The command that a client's move is part of. */
export function commandAt(commands: readonly TracedCommand[] | undefined, client: string, move: number) {
  const latest = commands?.findLast((command) => command.client === client && command.first <= move);
  return latest && (latest.exitCode === undefined || move <= latest.last) ? latest : undefined;
}

/** The requests that a command has sent. */
export const requestsOf = <Request extends { client: string; moves: readonly number[] }>(
  { requests }: { readonly requests: readonly Request[] },
  { client, first, last }: TracedCommand,
) =>
  requests.filter(
    (request) => request.client === client && request.moves.some((move) => move >= first && move <= last),
  );
