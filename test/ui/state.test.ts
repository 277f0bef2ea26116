import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openTab } from './tab.ts';

const SERIAL = ['alice', 'alice', 'bob', 'bob', 'carol', 'carol'];
const BLANK = { text: 'title: Blank\nclients: { alice: [{ list: pods }] }\n' };
const statusesIn = (tab) => tab.useRun.getState().trace.requests.map(({ response }) => response.status);

describe('saved work', () => {
  test('a tab keeps one entry through edits and reloads, and a duplicate of it gets its own', async () => {
    const first = await openTab();
    first.retitle('one');
    first.retitle('two');
    const reloaded = await openTab({ like: first, isReload: true });
    reloaded.retitle('three');
    expect(reloaded.savedTitles()).toEqual(['three']);
    const duplicate = await openTab({ like: reloaded });
    duplicate.retitle('four');
    expect(duplicate.savedTitles()).toEqual(['four', 'three']);
  });

  test('an order that was arranged is saved, and one that was fired is not', async () => {
    const tab = await openTab();
    tab.setOrder(SERIAL.toReversed());
    expect(tab.listSaved()).toEqual([]);
    tab.arrange(SERIAL);
    expect(tab.listSaved()).toMatchObject([{ order: SERIAL }]);
  });

  test.each([1, 2, 3, 4])('newer work outlasts %i undos and then a firing', async (undos) => {
    const tab = await openTab();
    tab.retitle('older');
    tab.openWork(BLANK);
    tab.retitle('newer, begun');
    tab.retitle('newer');
    for (let count = 0; count < undos; count++) tab.undo();
    tab.setOrder(['alice']);
    expect(tab.savedTitles()).toEqual(expect.arrayContaining(['older', 'newer']));
  });

  test('there is no limit on how many are kept', async () => {
    const tab = await openTab();
    for (let count = 0; count < 30; count++) {
      tab.openWork(BLANK);
      tab.retitle(`work ${count}`);
    }
    expect(tab.listSaved()).toHaveLength(30);
  });

  test('what release 0.1 stored opens, outlasts new work and can be removed', async () => {
    const stored = JSON.parse(readFileSync('test/formats/fixtures/v1-storage.json', 'utf8'));
    for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
    const tab = await openTab();
    expect(tab.useWork.getState().draft.order).toEqual(stored['kuberace:work'].order);
    tab.retitle('changed');
    expect(tab.savedTitles()).toEqual(['changed', 'Saved work', 'Shelved work']);
    for (const saved of tab.listSaved()) tab.removeSaved(saved);
    expect(tab.listSaved()).toEqual([]);
  });

  test('a damaged entry hides no other, and a full storage is reported', async () => {
    localStorage.setItem('kuberace:saved:damaged', '{"version":');
    const tab = await openTab();
    tab.retitle('kept');
    localStorage.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
    tab.retitle('not kept');
    expect(tab.savedTitles()).toEqual(['kept']);
    expect(tab.useNotices.getState()).toMatchObject([{ text: expect.stringContaining('full') }]);
  });
});

describe('the run', () => {
  test('follows the order, undo and redo', async () => {
    const tab = await openTab();
    tab.setOrder(SERIAL);
    expect(statusesIn(tab)).not.toContain(409);
    tab.undo();
    expect(statusesIn(tab)).toContain(409);
    tab.redo();
    expect(statusesIn(tab)).not.toContain(409);
  });

  test('stays while the text has a mistake', async () => {
    const tab = await openTab();
    const { run } = tab.useRun.getState();
    tab.editText('clients: [');
    expect(tab.useWork.getState().error).toBeDefined();
    expect(tab.useRun.getState().run).toBe(run);
  });

  test('takes an order that is typed in the text over one that was fired', async () => {
    const tab = await openTab();
    tab.setOrder(SERIAL);
    tab.editText(tab.useWork.getState().draft.text.replace(/^order:.*/m, 'order: [carol]'));
    expect(tab.useRun.getState().trace.requests[0].client).toBe('carol');
  });

  test('keeps console requests as steps, in their lanes and with their field managers', async () => {
    const tab = await openTab();
    const created = (name, query) => ({
      request: {
        method: 'POST',
        path: `/api/v1/namespaces/default/configmaps${query}`,
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ metadata: { name }, data: { text: '${{ kept }}' } }),
      },
      response: { status: 201, headers: {}, body: '{}' },
      now: 0,
    });
    tab.showExchanges([created('a', ''), created('b', '?fieldManager=zoe'), created('c', '?fieldManager=alice')]);
    expect(tab.keepConsoleRequests()).toBe(true);
    const { run, trace } = tab.useRun.getState();
    expect(trace).toBe(run.trace);
    const stored = trace.requests.slice(6).map(({ client, changes: [{ object }] }) => {
      return [client, object.metadata.managedFields[0].manager, object.data.text];
    });
    expect(stored).toEqual([
      ['console', 'console', '${{ kept }}'],
      ['zoe', 'zoe', '${{ kept }}'],
      ['console', 'alice', '${{ kept }}'],
    ]);
  });
});
