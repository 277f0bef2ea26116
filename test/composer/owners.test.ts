import { expect, test } from 'vitest';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { ownedLines } from '../../src/ui/owners/owned-lines.ts';

test('each line has the managers of its field', () => {
  const service = (spec) => [
    { apply: 'svc/web', body: { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec } },
  ];
  const clients = {
    alice: service({ selector: { app: 'web' }, ports: [{ port: 80 }] }),
    bob: service({ ports: [{ port: 80, name: 'http' }] }),
  };
  const { requests } = runScenario(parseScenario(JSON.stringify({ clients }))).trace;
  const lines = ownedLines(JSON.parse(requests[1].response.body));
  const owned = lines.flatMap(({ text, owners }) =>
    owners.length > 0 ? [`${text.trim()} ${owners.map(({ manager }) => manager).join('+')}`] : [],
  );
  expect(owned).toEqual(['- name: http bob', 'port: 80 alice+bob', 'selector: alice', 'app: web alice']);
  expect(lines.map(({ text }) => text).join()).not.toContain('managedFields');
});
