// Someone who knows only kubectl, and never sees the scenario's format.
import { AxeBuilder } from '@axe-core/playwright';
import { button, copyLink, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const prompt = (page) => page.getByRole('textbox', { name: /^Command as/ });
const transcript = (page) => page.getByRole('log', { name: 'Commands and their output' });

async function run(page, line, output) {
  await prompt(page).fill(line);
  await prompt(page).press('Enter');
  await expect(transcript(page)).toContainText(output);
}

async function openTerminal(page) {
  await openPlayground(page);
  await button(page, /start from kubectl/).click();
}

/** A phone has a text area where a desktop has Monaco. */
async function setReplicas(page, replicas, isPhone) {
  const editor = page.getByRole('region', { name: "alice's editor" });
  if (isPhone) {
    const area = editor.getByRole('textbox');
    await area.fill((await area.inputValue()).replace(/(?<=^ {2}replicas: )-?\d+/m, replicas));
  } else {
    await editor
      .locator('.view-line', { hasText: /^\s+replicas:/ })
      .first()
      .click();
    for (const key of ['End', 'Shift+Home']) await page.keyboard.press(key);
    await page.keyboard.insertText(`replicas: ${replicas}`);
  }
  await button(editor, 'Save and quit').click();
}

const SCREENS = {
  desktop: { viewport: { width: 1440, height: 1000 }, colorScheme: 'light' },
  phone: { viewport: { width: 390, height: 844 }, colorScheme: 'dark', hasTouch: true, isMobile: true },
} as const;

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(`on a ${screen}`, () => {
    test.use(options);

    test('make a Deployment, roll it out, race it and send the link', async ({ page, context }) => {
      await openTerminal(page);
      await run(page, 'kubectl create deployment web --image=nginx:1.27', 'deployment.apps/web created');
      await run(page, 'kubectl set image deployment/web nginx=nginx:1.28', 'image updated');
      await run(page, 'kubectl rollout status deployment/web', 'successfully rolled out');
      await run(page, 'kubectl get pods', /web-\S+ +1\/1 +Running/);
      await run(page, 'kubectl describe deployment web', 'Scaled down replica set');
      await button(page, 'Start from here').click();

      await run(page, 'kubectl edit deployment/web', 'The editor is open');
      await button(page, 'bob').click();
      await run(page, 'kubectl scale deployment/web --replicas=2', 'deployment.apps/web scaled');
      await button(page, /^alice\s*editing$/).click();
      await setReplicas(page, '-1', screen === 'phone');
      await expect(page.getByRole('tabpanel', { name: 'Terminal' }).getByRole('alert')).toContainText(
        'spec.replicas: Invalid value: -1',
      );
      await setReplicas(page, '0', screen === 'phone');
      await expect(transcript(page)).toContainText('deployment.apps/web edited');
      const lostUpdate = { name: "Lost update: alice overwrote bob's change" };
      await expect(page.getByRole('heading', lostUpdate)).toBeVisible();
      expect((await new AxeBuilder({ page }).include('.terminal').analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(options.viewport.width);

      const link = await copyLink(page);
      const theirs = await context.newPage();
      await theirs.goto(link);
      await expect(theirs.getByRole('heading', lostUpdate)).toBeVisible();
      await expect(transcript(theirs)).toContainText('kubectl scale deployment/web --replicas=2');
      await button(theirs, 'Replay').click();
      await expect(theirs.getByText(/requests answered by/)).toBeVisible();
      await button(theirs, 'Try every order').click();
      await expect(theirs.getByRole('region', { name: 'Every order' })).toContainText('A lost update', {
        timeout: 60_000,
      });
    });
  });
}

test('the prompt completes, recalls, takes a here-document, and keeps mistakes out of the scenario', async ({
  page,
}) => {
  await openTerminal(page);
  for (const line of [
    'kubectl apply -f - <<END',
    'apiVersion: v1',
    'kind: ConfigMap',
    'metadata: { name: settings }',
  ]) {
    await prompt(page).pressSequentially(line);
    await prompt(page).press('Enter');
  }
  await prompt(page).pressSequentially('END');
  await prompt(page).press('Enter');
  await expect(transcript(page)).toContainText('configmap/settings created');
  await expect(page.getByRole('option', { name: /^alice: create configmaps/ })).toBeVisible();

  for (const start of ['ku', 'lab', 'cm/se']) {
    await prompt(page).pressSequentially(start);
    await prompt(page).press('Tab');
  }
  await expect(prompt(page)).toHaveValue('kubectl label cm/settings ');
  await prompt(page).press('Enter');
  await expect(transcript(page)).toContainText('at least one label update is required');
  await run(page, 'kubectl exec web', 'kubectl exec is not supported here');
  for (const _ of [1, 2]) await prompt(page).press('ArrowUp');
  await expect(prompt(page)).toHaveValue('kubectl label cm/settings');

  await run(page, 'kubectl apply -f -', 'configmap/settings created');
  const manifest = page.getByRole('region', { name: "alice's editor" });
  await expect(manifest).toContainText('nginx');
  await page.reload();
  await button(manifest, 'Run').click();
  await run(page, 'kubectl logs deployment/web', 'kubectl logs deployment/web');
  await page.getByRole('tab', { name: 'Compose' }).click();
  await expect(page.locator('.step-list > li')).toHaveText([/apply -f -/, /apply -f -/, /logs deployment/]);
});
