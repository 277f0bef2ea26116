export { comparePatchTypes, type PatchResult, type Question } from './compare.ts';
export type { FieldChange } from './field-changes.ts';
export { createJsonPatch } from './json-patch.ts';
