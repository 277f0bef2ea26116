import { stringify } from 'yaml';
import type { KubeObject } from '../../apiserver/index.ts';
import type { Json } from '../../json/json.ts';

const AS_KUBECTL = { version: '1.1', sortMapEntries: true, indentSeq: false, lineWidth: 0 } as const;

/** Keys are sorted, so that equal objects give equal lines, and a string such as "yes" is quoted. */
export const toYaml = (value: Json) => stringify(value, { ...AS_KUBECTL, aliasDuplicateObjects: false }).trimEnd();

/** Field ownership changes with nearly every write and has a tab of its own. */
export const withoutOwners = (object: KubeObject) => ({
  ...object,
  metadata: { ...object.metadata, managedFields: undefined },
});
