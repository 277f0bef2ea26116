export { comparePatchTypes, type PatchResult, type Question } from './compare.ts';
export { createJsonPatch } from './json-patch.ts';
