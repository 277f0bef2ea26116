// What the rest of the project may use of the controllers. `base/controller.ts` says what one is, and `queue.ts` how they run.
export { FATE_ANNOTATION, type FateRule, isFate, POD_FATES, type PodFate } from './base/fates.ts';
export { seedWorkloads } from './furnish.ts';
export { BASIC_CONTROLLERS, type ControllerName, CONTROLLERS } from './names.ts';
export {
  catchUp,
  essenceOf,
  nextDueTime,
  nextWrite,
  startQueue,
  withAnswer,
  withFates,
  type WorkQueue,
} from './queue.ts';
export type { ControllerWrite } from './requests.ts';
export { recordEvents, runToRest } from './rest.ts';
export { causesPanic, PANIC } from './scheduler/index.ts';
