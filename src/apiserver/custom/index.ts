export { customResources } from './resources.ts';
export { settleDefinitions } from './settle.ts';
