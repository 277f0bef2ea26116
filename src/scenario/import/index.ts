export { importCommands, isScript } from './commands.ts';
export { stepOfRequest } from './curl-steps.ts';
export { type Imported, nameOfTarget } from './imported.ts';
export { importManifests, MANIFEST_VERBS, type PastedManifest, readManifests, withoutLeftovers } from './manifests.ts';
export { withoutSecrets } from './without-secrets.ts';
