export { comparePatchTypes, type PatchResult, type Question } from './compare.ts';
export { createJsonPatch } from './json-patch.ts';
export { createApplyBody, indexOfTwin, overlay, overlayAsApply } from './overlay.ts';
export { createStrategicPatch } from './strategic-patch.ts';
export { assumedDefinition } from './definition.ts';
