import { type ControllerName, CONTROLLERS } from '../../controllers/names.ts';
import type { Scenario } from './scenario.ts';

/** The client that, under `workloads`, runs every controller that the scenario does not name. */
export const ALL_CONTROLLERS = 'controllers';

export interface BuiltInClient {
  readonly name: string;
  readonly controllers: readonly ControllerName[];
}

export function builtInClients({ controllers, workloads }: Scenario['server']): BuiltInClient[] {
  const named = controllers.map((name) => ({ name, controllers: [name] }));
  const others = CONTROLLERS.filter((name) => !controllers.includes(name));
  return workloads ? [...named, { name: ALL_CONTROLLERS, controllers: others }] : named;
}
