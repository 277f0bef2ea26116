import { isObject } from '../../../json/json.ts';
import type { networking } from '../../generated/types.ts';
import { startGeneration } from '../../object.ts';
import { valueAt } from '../../paths.ts';
import { structNamed } from '../../schema/built-in.ts';
import { hasEmptyField } from '../../schema/decode.ts';
import { formatLabelSelector } from '../../selectors/labels.ts';
import { AGE_COLUMN, type Context, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { cidrWarnings, contains, parseCidr, validateCidr } from '../../validation/address.ts';
import { type FieldError, forbidden, invalid, oneOf, required } from '../../validation/errors.ts';
import { each, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { validatePortName, validatePortNumber } from '../../validation/ports.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { revalidating } from '../rules.ts';

type Spec = networking.NetworkPolicySpec;

/** The rules of both directions, each with its path and the path of its peers. */
const rulesOf = ({ ingress, egress }: Spec) => [
  ...each(ingress, 'spec.ingress', ({ ports, from }, field) => [
    { field, ports, peers: from, peersField: `${field}.from` },
  ]),
  ...each(egress, 'spec.egress', ({ ports, to }, field) => [{ field, ports, peers: to, peersField: `${field}.to` }]),
];

function validatePolicyPort({ protocol, port, endPort }: networking.NetworkPolicyPort, field: string): FieldError[] {
  const errors = oneOf(`${field}.protocol`, protocol, ['TCP', 'UDP', 'SCTP']);
  const refuseEnd = (detail: string) => when(endPort !== undefined, invalid(`${field}.endPort`, endPort, detail));
  if (port === undefined) return [...errors, ...refuseEnd('may not be specified when `port` is not specified')];
  if (typeof port === 'string') {
    return [
      ...errors,
      ...refuseEnd('may not be specified when `port` is non-numeric'),
      ...validatePortName(port, `${field}.port`),
    ];
  }
  errors.push(...validatePortNumber(port, `${field}.port`));
  if (endPort === undefined) return errors;
  return [
    ...errors,
    ...when(endPort < port, invalid(`${field}.endPort`, port, 'must be greater than or equal to `port`')),
    ...validatePortNumber(endPort, `${field}.endPort`),
  ];
}

function validateBlock({ cidr, except }: networking.IPBlock, field: string): FieldError[] {
  if (!cidr) return [required(`${field}.cidr`)];
  const outer = parseCidr(cidr);
  if (!outer) return validateCidr(cidr, `${field}.cidr`);
  return each(except, `${field}.except`, (text, at) => {
    const inner = parseCidr(text);
    if (!inner) return validateCidr(text, at);
    return when(
      !contains(outer, inner.address) || inner.bits <= outer.bits,
      invalid(at, text, 'must be a strict subset of `cidr`'),
    );
  });
}

function validatePeer(
  { podSelector, namespaceSelector, ipBlock }: networking.NetworkPolicyPeer,
  field: string,
): FieldError[] {
  const selects = podSelector ?? namespaceSelector;
  return [
    ...validateLabelSelector(podSelector, `${field}.podSelector`),
    ...validateLabelSelector(namespaceSelector, `${field}.namespaceSelector`),
    ...(ipBlock ? validateBlock(ipBlock, `${field}.ipBlock`) : []),
    ...when(!selects && !ipBlock, required(field, 'must specify a peer')),
    ...when(selects && ipBlock, forbidden(field, 'may not specify both ipBlock and another peer')),
  ];
}

function validateSpec(spec: Spec): FieldError[] {
  const { podSelector, policyTypes = [] } = spec;
  return [
    ...validateLabelSelector(podSelector, 'spec.podSelector'),
    ...rulesOf(spec).flatMap(({ field, ports, peers, peersField }) => [
      ...each(ports, `${field}.ports`, validatePolicyPort),
      ...each(peers, peersField, validatePeer),
    ]),
    ...(policyTypes.length > 2
      ? [invalid('spec.policyTypes', policyTypes, 'may not specify more than two policyTypes')]
      : each(policyTypes, 'spec.policyTypes', (type, field) => oneOf(field, type, ['Ingress', 'Egress']))),
  ];
}

const warnings = ({ spec }: networking.NetworkPolicy) =>
  rulesOf(spec).flatMap(({ peers, peersField }) =>
    each(peers, peersField, ({ ipBlock }, field) => [
      ...cidrWarnings(ipBlock?.cidr ?? '', `${field}.ipBlock.cidr`),
      ...each(ipBlock?.except, `${field}.ipBlock.except`, cidrWarnings),
    ]),
  );

/** To the real server, an empty list or map differs from the stored lack of one. `policyTypes` gets a default instead. */
function holdsAnEmpty({ sent }: Context): boolean {
  const spec = valueAt(sent, 'spec');
  return (
    isObject(spec) && hasEmptyField(structNamed('networking.v1.NetworkPolicySpec'), { ...spec, policyTypes: null })
  );
}

export const networkPolicy = defineKind<networking.NetworkPolicy>({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'NetworkPolicy',
  generationFollows: ({ spec }) => spec,
  setDefaults({ spec }) {
    spec.policyTypes ??= spec.egress ? ['Ingress', 'Egress'] : ['Ingress'];
    for (const port of rulesOf(spec).flatMap(({ ports = [] }) => ports)) port.protocol ??= 'TCP';
  },
  prepareForUpdate(draft, old, context) {
    if (holdsAnEmpty(context)) startGeneration(draft, old);
  },
  ...revalidating<networking.NetworkPolicy>(
    ({ metadata, spec }) => [...validateMetadata(metadata), ...validateSpec(spec)],
    ({ spec }) => validateSpec(spec),
  ),
  warnOnCreate: warnings,
  warnOnUpdate: warnings,
  columns: [
    NAME_COLUMN,
    { name: 'Pod-Selector', cell: ({ spec }) => formatLabelSelector(spec.podSelector) || '<none>' },
    AGE_COLUMN,
  ],
});
