import { expect, test } from 'vitest';
import { bootstrap, handle } from '../../src/apiserver/index.ts';
import { toFetchResponse } from '../../src/hosts/service-worker/messages.ts';

test("the worker's warning header holds its text as UTF-8, as a real server's does", () => {
  const { response } = handle(bootstrap(), {
    method: 'POST',
    path: '/api/v1/namespaces/default/configmaps',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ metadata: { name: 'a' }, größe: 1 }),
  });
  const warning = toFetchResponse(response).headers.get('warning');
  expect(Buffer.from(warning, 'latin1').toString()).toBe('299 - "unknown field \\"größe\\""');
});
