// What a person does in the playground, for the tests that do it.
import { expect } from './fixtures.ts';

export const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });

/** The marks on a timeline, as "PUT 409". */
export const marks = (scope) => scope.locator('.pill b');

export async function openPlayground(page, address = './') {
  await page.goto(address);
  await expect(page.locator('[data-host="worker"]')).toBeVisible();
}

export async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function copyLink(scope, page = scope) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(scope, 'Copy link').click();
  await expect(button(scope, 'Copied')).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

export async function exported(page, format) {
  await choose(page, 'Export', format);
  const download = page.waitForEvent('download');
  await button(page, 'Download').click();
  const path = await (await download).path();
  await page.keyboard.press('Escape');
  return path;
}
