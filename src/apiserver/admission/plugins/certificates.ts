// Approving or signing a CertificateSigningRequest takes a right over its signer too.
import { quote } from '../../../go/print.ts';
import { equal } from '../../../json/json.ts';
import { askerOf, isAllowed } from '../../auth/authorize.ts';
import { ruleFor } from '../../auth/rules.ts';
import type { certificates } from '../../generated/types.ts';
import { accessTo } from '../../user.ts';
import { type Admission, kindPlugin, refuse } from '../plugin.ts';

type Request = certificates.CertificateSigningRequest;

/** `acme.io/*` stands for every signer of that domain. */
function requireRight(admission: Admission, verb: 'approve' | 'sign', { spec: { signerName } }: Request): void {
  const asker = askerOf(admission.cluster, admission.handling);
  const accessFor = (name: string) => accessTo(verb, 'certificates.k8s.io', 'signers', { name });
  if ([signerName, `${signerName.split('/')[0]}/*`].some((name) => isAllowed(asker, accessFor(name)))) return;
  const rules = [{ ...ruleFor(accessFor(signerName)), resourceNames: [signerName] }];
  admission.handling.notes.push({ type: 'missing-rules', user: asker.user, rules, namespace: '' });
  throw refuse(admission, undefined, `user not permitted to ${verb} requests with signerName ${quote(signerName)}`);
}

export const certificateApproval = kindPlugin<Request>({
  name: 'CertificateApproval',
  resources: ['certificatesigningrequests'],
  validate(_, old, admission) {
    if (old && admission.subresource === 'approval') requireRight(admission, 'approve', old);
  },
});

export const certificateSigning = kindPlugin<Request>({
  name: 'CertificateSigning',
  resources: ['certificatesigningrequests'],
  validate({ status }, old, admission) {
    if (old && admission.subresource === 'status' && !equal(status, old.status)) requireRight(admission, 'sign', old);
  },
});
