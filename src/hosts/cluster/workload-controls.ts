// How a test steers the controllers, their clock and the fate of pods.
import { accessOf } from '../../apiserver/routing/access.ts';
import { type ControllerWrite, type FateRule, POD_FATES } from '../../controllers/index.ts';
import { clone } from '../../json/json.ts';
import type { Cluster } from '../types.ts';
import { unanswered } from './fetch.ts';
import type { Host } from './host.ts';
import { attributesOf } from './match.ts';
import { checkOptions, checkValue, COUNT, LABELS, oneOf, OptionError, TEXT } from './options.ts';

/** Controllers that need more are taken to be undoing each other's work. */
const MAX_WRITES = 200_000;

const PODS = { image: TEXT, labels: LABELS };

export function checkedFate(rule: FateRule): FateRule {
  checkOptions('A fate rule', rule, { ...PODS, fate: TEXT }, 'field');
  checkValue('fate', rule.fate, oneOf(...POD_FATES));
  return clone(rule);
}

type Controls = Pick<Cluster, 'settled' | 'controllers' | 'advanceClock' | 'setPodFate'>;

export function workloadControlsOf(host: Host): Controls {
  const { engine, controllers } = host;

  async function step(): Promise<ControllerWrite | undefined> {
    const write = await controllers.step();
    if (host.lifetime.ended) throw unanswered(host);
    return write;
  }

  async function settled(): Promise<void> {
    for (let writes = 0; !controllers.isPaused || controllers.hasWork; writes++) {
      if (controllers.isPaused)
        throw new Error('The controllers are paused with work left, so they will not settle. Resume them first.');
      const write = await step();
      if (!write) return;
      if (writes >= MAX_WRITES) {
        const last = `${write.controller}'s ${write.request.method} ${write.request.path}`;
        throw new Error(`The controllers did not settle in ${MAX_WRITES} writes. The last was ${last}.`);
      }
    }
  }

  return {
    settled,
    controllers: {
      pause: () => void (controllers.isPaused = true),
      resume() {
        controllers.isPaused = false;
        controllers.wake();
      },
      async stepUntil(isDone) {
        controllers.isPaused = true;
        for (let writes = 0; !(await isDone()); writes++) {
          if (!(await step()) || writes >= MAX_WRITES)
            throw new Error(`The condition never held, and the controllers stopped after ${writes} writes.`);
        }
      },
      async step() {
        controllers.isPaused = true;
        const write = await step();
        if (!write) return undefined;
        const { verb, group, resource, namespace, name } = attributesOf(accessOf(write.request));
        return { controller: write.controller, verb, group, resource, namespace, name };
      },
    },

    async advanceClock(ms) {
      checkValue('advanceClock', ms, COUNT);
      let left = ms;
      while (!controllers.isPaused) {
        await settled();
        if (left === 0) break;
        const untilDue = (controllers.dueTime ?? Infinity) - engine.now;
        const jump = Math.min(left, Math.max(untilDue, 1));
        engine.advanceClock(jump);
        left -= jump;
      }
      engine.advanceClock(left);
      controllers.wake();
    },

    setPodFate(pods, fate) {
      checkOptions('A choice of pods', pods, PODS, 'field');
      if (!controllers.runs('kubelet')) throw new OptionError('Pods run only with workloads: true.');
      const rule = checkedFate({ ...pods, fate });
      controllers.fates = [...controllers.fates, rule];
      return { remove: () => void (controllers.fates = controllers.fates.filter((other) => other !== rule)) };
    },
  };
}
