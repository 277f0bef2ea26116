// What is judged when a run ends: the checks, the clients that never finished, and whatever is left running.
import type { Leak } from '../../trace/trace.ts';
import { testAll } from './checks.ts';
import { isOutOfRounds } from './choices.ts';
import { instructionOf, type Machine, type Role } from './machine.ts';
import type { Turn } from './turn.ts';
import { type Actor, itemAt, type World } from './world.ts';

function whyUnfinished(machine: Machine, role: Role, actor: Actor): string | undefined {
  if (role.client?.background) return undefined;
  if (isOutOfRounds(machine, role, actor)) {
    return `is still ${actor.queue ? 'reconciling the same object' : 'looping'} after ${2 * machine.scenario.rounds} rounds`;
  }
  const { operation } = instructionOf(role, actor);
  return actor.state === 'running' && operation.kind === 'await'
    ? `waits for ever for \`${operation.condition}\``
    : undefined;
}

export function conclude(turn: Turn): void {
  testAll(turn);
  turn.world.actors.forEach((actor, lane) => {
    const role = turn.role(lane);
    const why = whyUnfinished(turn.machine, role, actor);
    if (why) turn.find('never-ends', lane, `${role.name} ${why}.`);
  });
}

type Remnant = Pick<Leak, 'kind' | 'message' | 'step'>;

function remnantsOf(role: Role, actor: Actor, lock: string | undefined): Remnant[] {
  const remnants = actor.watches.map(({ name, at }): Remnant => {
    return { kind: 'watch', message: `watch ${name} is still open`, step: itemAt(role.program, at).operation.path };
  });
  const { operation, blocks } = instructionOf(role, actor);
  const add = (kind: Leak['kind'], message: string, step = operation.path) => remnants.push({ kind, message, step });
  const loop = blocks.find(({ step }) => step.kind === 'loop');
  if (actor.flight) add('request', `${actor.flight.sent.verb} of ${actor.flight.sent.label} is still in flight`);
  if (lock === role.name) add('lock', 'request still holds the write lock');
  if (operation.kind === 'pause' && operation.block.step.kind === 'retry') add('backoff', 'retry is still backing off');
  else if (loop) add('loop', 'loop is still running', loop.step.path);
  else if (actor.deadline !== undefined) add('timer', 'wait is still running');
  else if (actor.queue?.later.length) add('timer', 'requeue is still to come');
  else if (actor.queue?.ready.length) add('loop', 'reconcile loop still has work');
  return remnants;
}

export function leaksOf({ roles, scenario }: Machine, { actors, cluster }: World): Leak[] {
  return roles.flatMap((role, lane) =>
    remnantsOf(role, itemAt(actors, lane), cluster.lock).map(({ kind, message, step }) => {
      const { name, client } = role;
      const spellings = [name, client?.family ?? name].flatMap((owner) => [owner, `${owner}:${kind}`]);
      const allowed = spellings.some((spelling) => scenario.allowedLeaks.includes(spelling));
      return { id: `${name}:${kind}`, kind, client: name, message: `${name}'s ${message}.`, step, allowed };
    }),
  );
}
