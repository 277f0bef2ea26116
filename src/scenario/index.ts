export { type Position, ScenarioError } from './format/error.ts';
export * from './format/scenario.ts';
export * from './trace/trace.ts';
export type * from './explore/report.ts';
