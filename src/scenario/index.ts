// What the rest of the project may use of scenarios.
export { explain } from './explain/explain.ts';
export { describeMove, timelineText } from './explain/timeline-text.ts';
export type * from './explore/report.ts';
export { type Position, ScenarioError } from './format/error.ts';
export { SCENARIO_SCHEMA } from './format/json-schema.ts';
export { parseScenario } from './format/parse.ts';
export * from './format/scenario.ts';
export { locate } from './format/source.ts';
export { LIMITS } from './limits.ts';
export { decodeLink, encodeLink, isLink, type Link } from './link/link.ts';
export { type Run, type RunOptions, runScenario } from './run/run.ts';
export { startCluster } from './run/start.ts';
export { resolveTarget, type Target } from './run/target.ts';
export { traceExchanges } from './trace/exchanges.ts';
export { objectsAt, type ServerAction, serverScript } from './trace/inspect.ts';
export { moveRequest, nudgeRequest } from './trace/reorder.ts';
export * from './trace/trace.ts';
