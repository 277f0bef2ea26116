import type { SourcePath } from '../../text/error.ts';
import type { CommandNews } from '../../trace/commands.ts';
import type { Finding, FindingKind, Notice } from '../../trace/trace.ts';
import type { CompiledClient, Machine } from './machine.ts';
import { type ClientState, itemAt, withMember, type World } from './world.ts';

/** The next world while one move is making it, and what there is to tell about the move. */
export class Turn {
  readonly machine: Machine;
  world: World;
  readonly notices: Omit<Notice, 'move'>[] = [];
  readonly findings: Finding[] = [];
  readonly commands: CommandNews[] = [];
  /** Why each `always` check that failed in this move did, by its index. */
  readonly failures = new Map<number, string | undefined>();

  constructor(machine: Machine, world: World) {
    this.machine = machine;
    this.world = world;
  }

  client(id: number): CompiledClient {
    return itemAt(this.machine.clients, id);
  }

  state(id: number): ClientState {
    return itemAt(this.world.states, id);
  }

  /** The client that holds this one's caches and queue: itself, unless it is a further worker. */
  firstWorker(id: number): number {
    return itemAt(this.client(id).workers, 0);
  }

  change(fields: Partial<World>): void {
    this.world = { ...this.world, ...fields };
  }

  update(id: number, fields: Partial<ClientState>): void {
    this.replace(id, { ...this.state(id), ...fields });
  }

  replace(id: number, state: ClientState): void {
    const states = this.world.states.slice();
    states[id] = state;
    this.world = { ...this.world, states };
  }

  find(kind: FindingKind, id: number, message: string): void {
    this.findings.push({ kind, message, client: this.client(id).name });
    this.change({ findings: withMember(this.world.findings, kind) });
  }

  /** A step that could not be carried out. */
  fail(id: number, message: string, path: SourcePath): void {
    this.tell('error', message, path);
    this.find('step-error', id, message);
    this.machine.coverage.note('step-error', message, path);
  }

  tell(level: Notice['level'], message: string, path?: SourcePath): void {
    this.notices.push({ level, message, path });
  }
}
