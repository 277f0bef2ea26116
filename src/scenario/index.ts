// What the rest of the project may use of scenarios.
export { failuresText, ordersText, reportText, verdictText } from './explore/report-text.ts';
export type * from './explore/report.ts';
export { explore, type SearchOptions, startSearch } from './explore/search.ts';
export { SCENARIO_SCHEMA } from './format/json-schema.ts';
export { parseScenario } from './format/parse.ts';
export { VERB_KEYS } from './format/read-steps.ts';
export * from './format/scenario.ts';
export { keyText, locate, OTHER_DOCUMENT, parseDocuments, readSource } from './format/source.ts';
export { decodeLink, encodeLink, isLink, type Link } from './link/link.ts';
export { type Run, type RunOptions, runScenario } from './run/run.ts';
export { startCluster } from './format/start-cluster.ts';
export { moveOne, moveRequest, nudgeRequest, queueOf } from './run/reorder.ts';
