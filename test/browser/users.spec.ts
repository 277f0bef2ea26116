import { button, dropFile, marks, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const SCENARIO = `version: 1
title: One place left
given:
  - apiVersion: v1
    kind: ResourceQuota
    metadata: { name: team }
    spec: { hard: { configmaps: '1' } }
    status: { hard: { configmaps: '1' }, used: { configmaps: '0' } }
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: { name: editors }
    roleRef: { kind: ClusterRole, name: edit }
    subjects: [{ kind: Group, name: editors }]
  - { apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: { name: closed } }
clients:
  ann:
    user: { name: ann, groups: [editors] }
    steps: [{ create: configmaps, body: { metadata: { name: a } } }]
  bob: [{ create: configmaps, body: { metadata: { name: b } } }]
  eve: { user: eve, steps: [{ list: secrets }] }
`;

test('the service worker holds users to their roles and writes to their quota, as the page does', async ({ page }) => {
  await openPlayground(page);
  await dropFile(page, 'quota.yaml', SCENARIO);
  await expect(marks(page)).toHaveText([/201/, /403/, /403/]);
  await expect(page.getByText('NetworkPolicy "closed" has no effect').first()).toBeVisible();
  await button(page, /^(Replay|Fire)/)
    .first()
    .click();
  await expect(page.getByText(/3 requests answered by the service worker/)).toBeVisible();
});
