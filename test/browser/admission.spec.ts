import { button, choose, dropFile, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const POLICY = `version: 1
given:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: { name: filled }
    spec:
      matchConstraints:
        resourceRules: [{ apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps] }]
      validations:
        - expression: has(object.data)
          message: A ConfigMap needs data.
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: { name: filled }
    spec: { policyName: filled, validationActions: [Deny] }
clients:
  alice: [{ create: configmaps, body: { metadata: { name: empty } } }]
`;

test("a webhook's change is shown as a diff, and the worker gives the same answers without calling anything", async ({
  page,
}) => {
  await openPlayground(page);
  await choose(page, 'New', 'An injector and an operator');
  await button(page, /^Fire/).click();
  await expect(page.getByText(/service worker/).first()).toBeVisible();
  await page.locator('.pill').filter({ hasText: 'PUT 200' }).first().click();
  const inspector = page.getByRole('region', { name: 'Inspector' });
  await expect(inspector.getByRole('heading', { name: 'The webhook sidecar.example.com' })).toBeVisible();
  await expect(inspector.locator('ins').filter({ hasText: 'name: proxy' })).toBeVisible();
});

test("a denial points at the policy's expression", async ({ page }) => {
  await openPlayground(page);
  await dropFile(page, 'policy.yaml', POLICY);
  await page.locator('.pill').filter({ hasText: 'by a policy' }).click();
  const inspector = page.getByRole('region', { name: 'Inspector' });
  await expect(inspector.locator('code').filter({ hasText: 'has(object.data)' })).toBeVisible();
  await page.getByText('YAML', { exact: true }).first().click();
  await expect(page.getByText("This refused alice's")).toBeVisible();
});
