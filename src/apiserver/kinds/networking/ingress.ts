import { atMost, dns1035Label, dnsSubdomain, type NameRule, pathSegment, patternRule } from '../../../go/names.ts';
import type { networking } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { parseIp } from '../../validation/address.ts';
import { type FieldError, invalid, invalidIf, oneOf, required } from '../../validation/errors.ts';
import { each, optionalName, requiredName, when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { validatePortName, validatePortNumber } from '../../validation/ports.ts';
import { joinOr } from '../cells.ts';
import { balancerAddresses, balancerWarnings, validateBalancerAddress } from './load-balancer.ts';

const CLASS_ANNOTATION = 'kubernetes.io/ingress.class';

const wildcardSyntax = patternRule(
  '\\*\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*',
  "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character",
  '*.example.com',
);
const hostName: NameRule = (host) => (host.includes('*') ? atMost(253, wildcardSyntax)(host) : dnsSubdomain(host));

/** A reference to an object of any kind, as a backend or a class's parameters are. */
export const validateTypedReference = (
  { apiGroup, kind, name }: { apiGroup?: string | null; kind: string; name: string },
  field: string,
) => [
  ...optionalName(`${field}.apiGroup`, apiGroup, dnsSubdomain),
  ...requiredName(`${field}.kind`, kind, pathSegment),
  ...requiredName(`${field}.name`, name, pathSegment),
];

function validateBackend({ service, resource }: networking.IngressBackend, field: string): FieldError[] {
  if (service && resource) return [invalid(field, '', 'cannot set both resource and service backends')];
  if (resource) return validateTypedReference(resource, `${field}.resource`);
  if (!service) return [invalid(field, '', 'resource or service backend is required')];
  const { name, number } = service.port;
  const errors = requiredName(`${field}.service.name`, service.name, dns1035Label);
  if (name && number) return [...errors, invalid(field, '', 'cannot set both port name & port number')];
  if (name) return [...errors, ...validatePortName(name, `${field}.service.port.name`)];
  if (number) return [...errors, ...validatePortNumber(number, `${field}.service.port.number`)];
  return [...errors, required(field, 'port name or number is required')];
}

function validatePath({ path = '', pathType, backend }: networking.HTTPIngressPath, field: string): FieldError[] {
  if (pathType === null) return [required(`${field}.pathType`, 'pathType must be specified')];
  const isLiteral = pathType === 'Exact' || pathType === 'Prefix';
  const complaints = when(
    (isLiteral || (path && pathType === 'ImplementationSpecific')) && !path.startsWith('/'),
    'must be an absolute path',
  );
  if (isLiteral) {
    complaints.push(
      ...['//', '/./', '/../', '%2f', '%2F']
        .filter((part) => path.includes(part))
        .map((part) => `must not contain '${part}'`),
      ...['/..', '/.'].filter((end) => path.endsWith(end)).map((end) => `cannot end with '${end}'`),
    );
  }
  return [
    ...invalidIf(`${field}.path`, path, complaints),
    ...oneOf(`${field}.pathType`, pathType, ['Exact', 'ImplementationSpecific', 'Prefix']),
    ...validateBackend(backend, `${field}.backend`),
  ];
}

const validateRule = ({ host, http }: networking.IngressRule, field: string) => [
  ...when(parseIp(host ?? ''), invalid(`${field}.host`, host, 'must be a DNS name, not an IP address')),
  ...optionalName(`${field}.host`, host, hostName),
  ...when(http && !http.paths?.length, required(`${field}.http.paths`)),
  ...each(http?.paths, `${field}.http.paths`, validatePath),
];

function validateSpec({ defaultBackend, rules, tls, ingressClassName }: networking.IngressSpec): FieldError[] {
  return [
    ...when(!rules && !defaultBackend, invalid('spec', null, 'either `defaultBackend` or `rules` must be specified')),
    ...(defaultBackend ? validateBackend(defaultBackend, 'spec.defaultBackend') : []),
    ...each(rules, 'spec.rules', validateRule),
    ...each(tls, 'spec.tls', ({ hosts, secretName }, field) => [
      ...each(hosts, `${field}.hosts`, (host, at) => invalidIf(at, host, hostName(host))),
      ...optionalName(`${field}.secretName`, secretName, dnsSubdomain),
    ]),
    ...optionalName('spec.ingressClassName', ingressClassName, dnsSubdomain),
  ];
}

export const annotatedClass = ({ metadata }: networking.Ingress) => metadata.annotations?.[CLASS_ANNOTATION];

function validate(object: networking.Ingress): FieldError[] {
  const annotated = annotatedClass(object);
  return [
    ...validateMetadata(object.metadata),
    ...validateSpec(object.spec),
    ...when(
      annotated !== undefined && annotated !== (object.spec.ingressClassName ?? annotated),
      invalid(`annotations.${CLASS_ANNOTATION}`, annotated, 'must match `ingressClassName` when both are specified'),
    ),
  ];
}

function hosts({ spec: { rules = [] } }: networking.Ingress): string {
  const named = rules.flatMap(({ host }) => host ?? []);
  return (
    joinOr(named.slice(0, 3), '*') + (named.length >= 3 && rules.length > 3 ? ` + ${rules.length - 3} more...` : '')
  );
}

export const ingress = defineKind<networking.Ingress>({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  storagePrefix: 'ingress',
  generationFollows: ({ spec }) => spec,
  validate,
  validateUpdate: ({ metadata, spec }, old) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateMetadata(metadata),
    ...validateSpec(spec),
  ],
  warnOnCreate: (object) =>
    when(
      annotatedClass(object) !== undefined && object.spec.ingressClassName === undefined,
      `annotation "${CLASS_ANNOTATION}" is deprecated, please use 'spec.ingressClassName' instead`,
    ),
  subresources: {
    status: {
      validateUpdate: ({ metadata, status }, old) => [
        ...validateMetadataUpdate(metadata, old.metadata),
        ...each(status.loadBalancer.ingress, 'status.loadBalancer.ingress', validateBalancerAddress),
      ],
      warnOnUpdate: ({ status }) => balancerWarnings(status.loadBalancer.ingress),
    },
  },
  columns: [
    NAME_COLUMN,
    { name: 'Class', cell: ({ spec }) => spec.ingressClassName ?? '<none>' },
    { name: 'Hosts', cell: hosts },
    { name: 'Address', cell: ({ status }) => balancerAddresses(status.loadBalancer.ingress).join() },
    { name: 'Ports', cell: ({ spec }) => (spec.tls ? '80, 443' : '80') },
    AGE_COLUMN,
  ],
});
