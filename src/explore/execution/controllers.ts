// The built-in controllers are one participant with a fixed inner order. A client can move between any two writes.
import type { Host } from '../../hosts/cluster/host.ts';
import type { Participant } from './step.ts';

export const CONTROLLERS_CLIENT = 'controllers';

export function controllerSteps({ controllers }: Host): Participant {
  controllers.isPaused = true;
  // What they write next depends on all that is stored, and on the keys that earlier writes have queued.
  const take = async () => {
    await controllers.step();
  };
  const step = { client: CONTROLLERS_CLIENT, entry: CONTROLLERS_CLIENT, action: 'a write', take };
  return { steps: () => (controllers.hasWork ? [step] : []) };
}
