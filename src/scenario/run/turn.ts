import type { SourcePath } from '../../text/error.ts';
import type { Finding, FindingKind, Notice } from '../../trace/trace.ts';
import type { Machine, Role } from './machine.ts';
import { type Actor, itemAt, withMember, type World } from './world.ts';

/** The next world while one move is making it, and what there is to tell about the move. */
export class Turn {
  readonly machine: Machine;
  world: World;
  readonly notices: Omit<Notice, 'move'>[] = [];
  readonly findings: Finding[] = [];
  /** Why each `always` check that failed in this move did, by its index. */
  readonly failures = new Map<number, string | undefined>();

  constructor(machine: Machine, world: World) {
    this.machine = machine;
    this.world = world;
  }

  role(lane: number): Role {
    return itemAt(this.machine.roles, lane);
  }

  actor(lane: number): Actor {
    return itemAt(this.world.actors, lane);
  }

  change(fields: Partial<World>): void {
    this.world = { ...this.world, ...fields };
  }

  update(lane: number, fields: Partial<Actor>): void {
    this.change({ actors: this.world.actors.with(lane, { ...this.actor(lane), ...fields }) });
  }

  find(kind: FindingKind, lane: number, message: string): void {
    this.findings.push({ kind, message, client: this.role(lane).name });
    this.change({ findings: withMember(this.world.findings, kind) });
  }

  tell(level: Notice['level'], message: string, path?: SourcePath): void {
    this.notices.push({ level, message, path });
  }
}
