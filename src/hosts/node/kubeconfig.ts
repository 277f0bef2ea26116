import { printJson } from '../../json/text.ts';

export const CONTEXT = 'kuberace';

const trustIn = (certificate: string | undefined) =>
  certificate
    ? `certificate-authority-data: ${btoa(certificate)}`
    : '# @kubernetes/client-node refuses plain HTTP without this.\n      insecure-skip-tls-verify: true';

/** Over TLS, kubectl asks for a password unless it has a token. One that the server did not issue is the administrator's. */
const userFor = (certificate: string | undefined) => (certificate ? '{ token: administrator }' : '{}');

export const kubeconfigFor = ({ url, certificate }: { url: string; certificate?: string }) => `apiVersion: v1
kind: Config
current-context: ${CONTEXT}
clusters:
  - name: ${CONTEXT}
    cluster:
      server: ${printJson(url)}
      ${trustIn(certificate)}
users:
  - name: ${CONTEXT}
    user: ${userFor(certificate)}
contexts:
  - name: ${CONTEXT}
    context: { cluster: ${CONTEXT}, user: ${CONTEXT}, namespace: default }
`;
