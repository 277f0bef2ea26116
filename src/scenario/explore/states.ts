// When two worlds are the same, and what a search can save by knowing it.
import { type Advance, advance, allStored, changesAfter, type ClusterState, keyOf } from '../../apiserver/index.ts';
import { essenceOf } from '../../controllers/index.ts';
import type { Scenario, Step } from '../format/scenario.ts';
import { createMachine, type Machine } from '../run/machine.ts';
import type { World } from '../run/world.ts';
import { Fingerprints } from './fingerprint.ts';

const MAX_REMEMBERED_STEPS = 20_000;
/** Objects are numbered in groups, so that a large store does not make every cluster's key long. */
const GROUP = 32;

/** Whether a step can ask the server about the past, by a watch or by a list from an earlier version. */
function readsHistory(step: Step): boolean {
  if (step.kind === 'group' && step.else.some(readsHistory)) return true;
  if ('steps' in step) return step.steps.some(readsHistory);
  if (step.kind !== 'request') return false;
  const asked = [step.target, ...Object.keys(step.query ?? {})].join();
  return (
    step.verb === 'watch' ||
    (['get', 'list'].includes(step.verb) && /resourceVersion|continue|watch|^\$\{\{|\?|,.*\$\{\{/.test(asked))
  );
}

export class States {
  readonly machine: Machine;
  readonly prints = new Fingerprints();
  private readonly keepsHistory: boolean;
  private readonly clusters = new WeakMap<ClusterState, number>();
  private readonly steps = new Map<string, Advance>();

  constructor(scenario: Scenario) {
    this.keepsHistory = scenario.clients.some(({ steps }) => steps.some(readsHistory));
    this.machine = createMachine(scenario, (cluster, call) => {
      const key = `${this.clusterId(cluster)} ${this.prints.of(call)}`;
      const step = this.steps.get(key) ?? advance(cluster, call);
      if (this.steps.size >= MAX_REMEMBERED_STEPS) this.steps.clear();
      this.steps.set(key, step);
      return step;
    });
  }

  /** How a cluster came about is left out, except for what can still make a difference. */
  private pastOf({ history, settings }: ClusterState): number[] {
    // The unlocked server looks up which version a rival write took.
    if (!this.keepsHistory && settings.concurrency !== 'unlocked') return [];
    return changesAfter(history, this.machine.start.revision).map((change) =>
      this.keepsHistory
        ? this.prints.of(change)
        : this.prints.ofText(`${keyOf(change.ref)} ${change.object.metadata.resourceVersion}`),
    );
  }

  private clusterId(cluster: ClusterState): number {
    let id = this.clusters.get(cluster);
    if (id === undefined) {
      const { revision, now, lock, history } = cluster;
      // No client can see that an object changes when it is read, but its next write depends on it.
      const objects = allStored(cluster).map((stored) => this.prints.of(stored.changesOnRead ? stored : stored.object));
      const parts = [...objects, -1, ...this.pastOf(cluster)];
      const groups = [];
      for (let at = 0; at < parts.length; at += GROUP)
        groups.push(this.prints.ofText(parts.slice(at, at + GROUP).join()));
      this.machine.meter.spent += parts.length;
      id = this.prints.ofText([revision, now, lock, history.compacted, ...groups].join());
      this.clusters.set(cluster, id);
    }
    return id;
  }

  /** Worlds with the same key have the same futures. */
  keyOf({ cluster, states, ...rest }: World): string {
    const { prints } = this;
    return [
      this.clusterId(cluster),
      prints.of(rest),
      ...states.map((state) => prints.of(state.work ? { ...state, work: essenceOf(state.work) } : state)),
    ].join();
  }
}
