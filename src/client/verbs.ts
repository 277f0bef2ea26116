// What a client can ask of a server.

export const VERBS = ['get', 'list', 'create', 'put', 'patch', 'apply', 'delete', 'watch'] as const;

export type Verb = (typeof VERBS)[number];

export const PATCH_TYPES = ['merge', 'json', 'strategic'] as const;

export type PatchType = (typeof PATCH_TYPES)[number];
