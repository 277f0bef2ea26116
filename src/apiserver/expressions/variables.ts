// The variables that admission's expressions are checked against.
import { BOOL, type CelType, DYN, INT, listOf, mapOf, STRING } from '../../cel/types.ts';
import { own } from '../../json/json.ts';
import { AUTHORIZER, RESOURCE_CHECK } from './authorizer.ts';

const TIMESTAMP: CelType = { name: 'timestamp' };

export function objectType(name: string, fields: Readonly<Record<string, CelType>>): CelType {
  return {
    name: `kubernetes.${name}`,
    field(key) {
      const type = own(fields, key);
      return type && { key, type };
    },
  };
}

const strings = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, STRING]));

const KIND = objectType('GroupVersionKind', strings('group version kind'));
const RESOURCE = objectType('GroupVersionResource', strings('group version resource'));

const REQUEST = objectType('AdmissionRequest', {
  ...strings('subResource requestSubResource name namespace operation'),
  kind: KIND,
  resource: RESOURCE,
  requestKind: KIND,
  requestResource: RESOURCE,
  userInfo: objectType('UserInfo', {
    ...strings('username uid'),
    groups: listOf(STRING),
    extra: mapOf(STRING, listOf(STRING)),
  }),
  dryRun: BOOL,
  options: DYN,
});

const NAMESPACE = objectType('Namespace', {
  metadata: objectType('NamespaceMetadata', {
    // The real server declares `UID`, which no namespace has, and not `uid`.
    ...strings('name generateName namespace UID resourceVersion'),
    labels: mapOf(STRING, STRING),
    annotations: mapOf(STRING, STRING),
    creationTimestamp: TIMESTAMP,
    deletionTimestamp: TIMESTAMP,
    deletionGracePeriodSeconds: INT,
    generation: INT,
    finalizers: listOf(STRING),
  }),
  spec: objectType('NamespaceSpec', { finalizers: listOf(STRING) }),
  status: objectType('NamespaceStatus', {
    phase: STRING,
    conditions: listOf(
      objectType('NamespaceCondition', { ...strings('status type message reason'), lastTransitionTime: TIMESTAMP }),
    ),
  }),
});

/** What an expression has besides the request, its objects and its namespace. */
export interface Extras {
  readonly params?: boolean;
  readonly authorizer?: boolean;
  /** A policy's own, once it has any. */
  readonly variables?: CelType;
}

export function declaredVariables({ params, authorizer, variables }: Extras): Map<string, CelType> {
  const declared = new Map(
    Object.entries({ object: DYN, oldObject: DYN, request: REQUEST, namespaceObject: NAMESPACE }),
  );
  if (params) declared.set('params', DYN);
  if (variables) declared.set('variables', variables);
  if (authorizer) {
    declared.set('authorizer', { name: AUTHORIZER });
    declared.set('authorizer.requestResource', { name: RESOURCE_CHECK });
  }
  return declared;
}
