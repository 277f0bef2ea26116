export { customResourceDefinition } from './definition.ts';
