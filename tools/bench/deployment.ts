/** What every measure writes. No two have the same pod spec. */
export const deployment = (name: string, replicas = 1, tag = '1.27') => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, namespace: 'default', labels: { app: name } },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'web', image: `${name}:${tag}`, ports: [{ containerPort: 80 }] }] },
    },
  },
});
