import { printJson } from '../../json/text.ts';

export const CONTEXT = 'kuberace';

export const kubeconfigFor = (url: string) => `apiVersion: v1
kind: Config
current-context: ${CONTEXT}
clusters:
  - name: ${CONTEXT}
    cluster:
      server: ${printJson(url)}
      # @kubernetes/client-node refuses plain HTTP without this.
      insecure-skip-tls-verify: true
users:
  - name: ${CONTEXT}
    user: {}
contexts:
  - name: ${CONTEXT}
    context: { cluster: ${CONTEXT}, user: ${CONTEXT}, namespace: default }
`;
