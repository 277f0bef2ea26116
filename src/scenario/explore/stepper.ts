// What counts as one step of a search. A write is a read and a store inside the server, and `run` lets others move
// between the two. They are one step here wherever nobody could tell.
import { type Advance, advance, type Call, type ClusterState } from '../../apiserver/index.ts';
import { printJson } from '../../json/text.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import type { Scenario } from '../format/scenario.ts';
import type { Choice } from '../run/choices.ts';
import { createMachine, instructionOf, type Machine, type MachineOptions } from '../run/machine.ts';
import { move } from '../run/move.ts';
import { Turn } from '../run/turn.ts';
import type { World } from '../run/world.ts';

export interface StepperOptions extends MachineOptions {
  /** Under `optimistic`, keep a write's steps apart only where it has a gap. Verdicts stay the same, but counts do not. */
  readonly onlyGaps?: boolean;
}

const MAX_KNOWN_STEPS = 20_000;
const MAX_ALIKE = 32;

/** What the server has answered. The same request meets the same cluster in many orders. */
class KnownSteps {
  private size = 0;
  private steps = new Map<ClusterState, Map<string | Call, Advance>>();
  private clusters = new Map<ClusterState['history'], ClusterState[]>();

  /** A refused write leaves a cluster that equals the one before it. As one object, they share all that is known of it. */
  private shared(cluster: ClusterState): ClusterState {
    const alike = this.clusters.get(cluster.history) ?? [];
    const known = alike.find(
      ({ objects, now, lock }) => objects === cluster.objects && now === cluster.now && lock === cluster.lock,
    );
    if (!known) this.clusters.set(cluster.history, [cluster, ...alike.slice(0, MAX_ALIKE)]);
    return known ?? cluster;
  }

  advance(given: ClusterState, call: Call): Advance {
    const cluster = this.shared(given);
    const { id, request, seen, began } = call;
    // A call that the server has handed back is the same object each time.
    const key =
      seen || began ? call : [id, request.method, request.path, printJson(request.headers), request.body].join('\n');
    const steps = this.steps.get(cluster) ?? new Map<string | Call, Advance>();
    const known = steps.get(key);
    if (known) return known;
    const taken = advance(cluster, call);
    const step = { ...taken, cluster: this.shared(taken.cluster) };
    this.steps.set(cluster, steps.set(key, step));
    if (++this.size % MAX_KNOWN_STEPS === 0) [this.steps, this.clusters] = [new Map(), new Map()];
    return step;
  }
}

export class Stepper {
  readonly machine: Machine;
  /** Some write had a gap, so the `optimistic` server might do what the `locked` one cannot. */
  hasMetGap = false;

  private readonly joins: 'all' | 'gapless' | 'none';

  constructor(scenario: Scenario, { onlyGaps, ...options }: StepperOptions = {}) {
    const known = new KnownSteps();
    this.machine = createMachine(scenario, { ...options, advance: (cluster, call) => known.advance(cluster, call) });

    // An early write can be built while any other holds the lock, so then all are taken step by step.
    const isAtomic = scenario.server.concurrency === 'locked' && this.machine.distinctions.earlyWrites.size === 0;
    if (onlyGaps) this.joins = 'gapless';
    else this.joins = isAtomic ? 'all' : 'none';
  }

  /**
   * Whether something can come between a write's beginning and its store, and make a difference. Compare-and-swap closes
   * that gap for an update. It does not for a removal, nor for a request that was worked out from what has since changed.
   */
  private hasGap(turn: Turn, id: number, { sent, seen }: MoveEffect): boolean {
    const [client, state] = [turn.client(id), turn.state(id)];
    const isEarly = !client.script || this.machine.distinctions.earlyWrites.has(instructionOf(client, state).operation);
    // A user's access is checked when the request arrives, and can be taken away before it is stored.
    const isAuthorized = !!state.flight?.call.user;
    const mayRemove = sent?.verb === 'delete' || sent?.subresource === 'eviction' || !!seen?.metadata.deletionTimestamp;
    return isEarly || isAuthorized || mayRemove;
  }

  step(before: World, choice: Choice): { world: World; effect: MoveEffect } {
    const turn = new Turn(this.machine, before);
    const first = move(turn, choice);
    if (first.kind !== 'read') return { world: turn.world, effect: first };
    const hasGap = this.hasGap(turn, choice.id, first);
    // A create has a gap too, but only against the deletion of its namespace, which has one of its own.
    const isJoined = this.joins === 'all' || (this.joins === 'gapless' && !hasGap && !!first.seen);
    const effect = isJoined ? move(turn, choice) : first;
    // A write that waits for a webhook, or stores several objects, does so at once only under the lock.
    this.hasMetGap ||= hasGap || (isJoined && (!effect.response || (effect.changes?.length ?? 0) > 1));
    return { world: turn.world, effect };
  }
}
