import { readFileSync } from 'node:fs';
import { encodeLink } from '../../src/scenario/index.ts';
import { counter, COUNTER } from '../scenario/support.ts';
import { button, marks, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const proof = (name) => readFileSync(`test/scenario/proofs/${name}.yaml`, 'utf8');
const thisRun = (page) => page.getByRole('region', { name: 'This run' });

async function search(page, source) {
  await openPlayground(page, `./#${encodeLink({ source })}`);
  await button(page, 'Try every order').click();
  return page.getByRole('region', { name: 'Every order' });
}

test('a step that cannot be evaluated leaves the run and the search not proved', async ({ page }) => {
  const report = await search(page, proof('step-error'));
  for (const pane of [report, thisRun(page)]) {
    await expect(pane).toContainText('Line 10: worker-1 cannot go on');
    await expect(pane).toContainText('At most one worker gets the lock is not proved');
  }
  await expect(report).not.toContainText('Nothing goes wrong');
});

test('the order that fails on a real server is one click away', async ({ page }) => {
  const report = await search(page, proof('finalizer-against-delete-default'));
  await button(report, 'Show that order under Optimistic').click();
  await expect(thisRun(page)).toContainText('An accepted finalizer holds the object fails');
});

test('a fight is named, and shown for one turn', async ({ page }) => {
  const keeper = (value) => `{ reconcile: configmaps, steps: [{ get: cm/counter, as: cm },
    { if: "cm.data.count != '${value}'", put: cm/counter, from: cm, set: { data.count: "${value}" } }] }`;
  const report = await search(page, `${COUNTER}\nclients:\n  up: ${keeper(1)}\n  down: ${keeper(0)}`);
  await expect(report).toContainText('down and up fight over data.count of configmap/counter');
  await button(report, 'Show one turn').click();
  await expect(thisRun(page)).toContainText('One turn is shown');
  expect(await marks(page).count()).toBeLessThan(20);
});

test('a write that is always refused is not "Nothing goes wrong"', async ({ page }) => {
  const report = await search(page, 'clients: { alice: [{ patch: cm/none, set: { data.a: b } }] }');
  await expect(report).toContainText('is never accepted: it gets 404');
  await expect(report).not.toContainText('Nothing goes wrong');
});

test('a failure can be looked at while a huge search is still counting', async ({ page }) => {
  const report = await search(page, counter(12, false).replace('set:', 'set:\n              data.by: ${{ client }}'));
  await button(report, 'show one').click();
  await expect(thisRun(page)).toContainText('No increment is lost fails');
  await button(report, 'Cancel').click();
  await expect(report).toContainText('fails in some orders');
});
