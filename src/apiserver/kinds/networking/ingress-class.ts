import type { networking } from '../../generated/types.ts';
import { byteLength } from '../../../go/print.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, forbidden, immutable, oneOf, required, tooLong } from '../../validation/errors.ts';
import { optionalName, when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { dnsLabel } from '../../../go/names.ts';
import { validateDomainPath } from '../rules.ts';
import { validateTypedReference } from './ingress.ts';

const validateController = (controller = '', field = 'spec.controller') => [
  ...when(byteLength(controller) > 250, tooLong(field, 250)),
  ...validateDomainPath(controller, field),
];

function validateParameters(parameters: networking.IngressClassParametersReference, field: string): FieldError[] {
  const { scope, namespace } = parameters;
  const errors = [
    ...validateTypedReference(parameters, field),
    ...oneOf(`${field}.scope`, scope ?? '', ['Cluster', 'Namespace']),
  ];
  if (scope === 'Namespace') {
    errors.push(
      ...when(namespace === undefined, required(`${field}.namespace`, "`parameters.scope` is set to 'Namespace'")),
      ...optionalName(`${field}.namespace`, namespace, dnsLabel),
    );
  } else if (scope === 'Cluster' && namespace !== undefined) {
    errors.push(forbidden(`${field}.namespace`, "`parameters.scope` is set to 'Cluster'"));
  }
  return errors;
}

const validate = ({ metadata, spec }: networking.IngressClass) => [
  ...validateMetadata(metadata),
  ...validateController(spec.controller),
  ...(spec.parameters ? validateParameters(spec.parameters, 'spec.parameters') : []),
];

function parametersCell({ spec: { parameters } }: networking.IngressClass): string {
  return parameters
    ? `${parameters.kind}${parameters.apiGroup === undefined ? '' : `.${parameters.apiGroup}`}/${parameters.name}`
    : '<none>';
}

export const ingressClass = defineKind<networking.IngressClass>({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  generationFollows: ({ spec }) => spec,
  setDefaults({ spec }) {
    if (spec.parameters) spec.parameters.scope ??= 'Cluster';
  },
  validate,
  validateUpdate: (object, old) => [
    ...validateMetadataUpdate(object.metadata, old.metadata),
    ...immutable('spec.controller', object.spec.controller ?? '', old.spec.controller),
    ...validate(object),
  ],
  columns: [
    NAME_COLUMN,
    { name: 'Controller', cell: ({ spec }) => spec.controller ?? '' },
    { name: 'Parameters', cell: parametersCell },
    AGE_COLUMN,
  ],
});
