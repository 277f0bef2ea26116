// What the rest of the project may use of the server.
export { MAX_DEPTH } from './body/json-text.ts';
export { KUBERNETES_YAML, parseYamlDocuments, YamlSyntaxError } from './body/yaml-text.ts';
export { type BootstrapOptions, bootstrap } from './bootstrap.ts';
export { quotaUsage } from './admission/quota/usage.ts';
export { idleObjectsIn } from './idle-objects.ts';
export { impersonationHeaders, userOf } from './auth/authenticate.ts';
export { clusterRoleRules } from './auth/roles.ts';
export type { Call, Denier, Seen } from './call.ts';
export { type CallOut, type CallOutReply, replyWith, type Webhooks, withoutEffect, withReply } from './call-out.ts';
export type { Denial, MissingRules, Mutation, Note } from './notes.ts';
export {
  type Access,
  accessTo,
  ADMINISTRATOR,
  fullResource,
  type ResourceAccess,
  type User,
  userNamed,
} from './user.ts';
export { type ApiRequest, type ApiResponse, MAX_BODY_BYTES } from './http.ts';
export {
  definitionRef,
  type KubeObject,
  type ObjectMeta,
  type ObjectRef,
  splitApiVersion,
  timestamp,
} from './object.ts';
export { type OwnedPath, ownedPaths } from './ownership/owned-paths.ts';
export { createMergePatch, mergePatch } from './patch/merge-patch.ts';
export { bookmark, pollWatch } from './read/watch.ts';
export { rememberingObjects } from '../json/remember.ts';
export { matchesLabels, parseLabelSelector, requirementsOf } from './selectors/labels.ts';
export { type Watch, type WatchEvent } from './http.ts';
export type { Resource } from './resource.ts';
export { findKind, findResource, listResources, pathOf, refOf } from './routing/catalog.ts';
export { refusalResponse, warningsOf } from './routing/response.ts';
export { type ApiVerb, describeRequest, type Route } from './routing/route.ts';
export { childSchema, type Schema } from './schema/schema.ts';
export { SeedError, seedObjects, unknownFieldsIn } from './seed.ts';
export {
  abandon,
  type Advance,
  advance,
  advanceFully,
  handle,
  type Handled,
  mustWait,
  refusalOfAccess,
} from './server.ts';
export { type Concurrency, CONCURRENCY_POLICIES, type Quirk, QUIRKS, type Settings } from './settings.ts';
export { Refusal } from './status.ts';
export {
  allStored,
  atTime,
  type ClusterState,
  compact,
  getObject,
  keyOf,
  listStored,
  type Stored,
  undo,
} from './store/cluster.ts';
export { type Change, changesAfter } from './store/history.ts';
export { quote } from '../go/print.ts';
export { hasMalformedValues } from './validation/selector.ts';
