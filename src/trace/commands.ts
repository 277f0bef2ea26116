// The kubectl commands of a run: when each ran, and what it printed when.
import type { Printed } from '../client/kubectl/base/session.ts';
import { type Command, progressOf } from '../client/kubectl/command.ts';
import { joinWords } from '../client/kubectl/words.ts';
import type { SourcePath } from '../text/error.ts';

/** The name of a command's watch, and of the variable in which its events arrive. No scenario can use it. */
export const COMMAND_WATCH = 'kubectl-watch';

export interface TracedCommand {
  readonly client: string;
  readonly step: SourcePath;
  /** With its expressions filled in, and without the word `kubectl`. */
  readonly line: string;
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
  /** By client: the index of its latest command. */
  private readonly latest = new Map<string, number>();

  record({ client, step, command, isNew }: CommandNews, move: number): void {
    if (isNew) this.latest.set(client, this.commands.length);
    const index = this.latest.get(client) ?? 0;
    const { first = move, printed: earlier = [] } = this.commands[index] ?? {};
    const { printed, next } = progressOf(command);
    this.commands[index] = {
      client,
      step,
      line: joinWords(command.words),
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
