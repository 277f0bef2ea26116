// `create` and `put` hand their object to the server without JSON, and must behave as if they had sent it.
import { expect, test } from 'vitest';
import { MAX_BODY_BYTES } from '../../src/apiserver/index.ts';
import { controlsOf } from '../../src/hosts/cluster/controls.ts';
import { startHost } from '../../src/hosts/cluster/start.ts';
import { CONFIG_MAPS, configMap, testCluster } from '../support/hosts.ts';

const nested = (depth) => (depth === 0 ? 'end' : { a: nested(depth - 1) });
const withMetadata = (metadata) => ({ ...configMap('a'), metadata: { name: 'a', ...metadata } });

class Labels {
  app = 'web';
}

const BODIES = {
  'plain data': configMap('a', { colour: 'red' }),
  'a Date': configMap('a', { at: new Date(0) }),
  'a toJSON': configMap('a', { at: { toJSON: () => 'noon' } }),
  'a boxed string': configMap('a', { colour: Object('red') }),
  'a class instance': withMetadata({ labels: new Labels() }),
  'inherited keys': configMap('a', Object.assign(Object.create({ inherited: 'x' }), { own: 'y' })),
  'no prototype': configMap('a', Object.assign(Object.create(null), { own: 'y' })),
  'keys that JavaScript treats apart': configMap('a', JSON.parse('{"__proto__":"x","constructor":"y"}')),
  'undefined and a function': configMap('a', { gone: undefined, also: () => 1, kept: 'x' }),
  'undefined in a list': withMetadata({ finalizers: [undefined] }),
  'not a number': withMetadata({ generation: NaN }),
  'a fraction for an integer': withMetadata({ generation: 1.5 }),
  'a number for a string': configMap('a', { count: 1 }),
  'too much nesting': { ...configMap('a'), extra: nested(600) },
  'too many bytes': configMap('a', { big: '\u0001'.repeat(MAX_BODY_BYTES / 6 + 1) }),
};

/** Without what depends on the clock. */
const outcomeOf = (answer) =>
  JSON.stringify(answer.code ? [answer.code, answer.message] : answer).replace(/"20\d\d-[^"]*"/g, '');

test.each(Object.entries(BODIES))('a body with %s is answered as its JSON is', async (_, body) => {
  const created = await testCluster()
    .as('alice')
    .create(body)
    .catch((error) => error);
  const response = await testCluster().fetch(`${CONFIG_MAPS}?fieldManager=alice`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  expect(outcomeOf(created)).toBe(outcomeOf(await response.json()));
});

test('an object that contains itself is refused', async () => {
  const body = configMap('a');
  Object.assign(body.data, { left: body, right: body });
  await expect(testCluster().create(body)).rejects.toThrow('circular');
});

test('changing what was sent or answered changes neither the store nor the log', async ({ onTestFinished }) => {
  const host = startHost({ concurrency: 'optimistic' });
  onTestFinished(host.lifetime.end);
  const cluster = controlsOf(host);
  const body = configMap('a', { colour: 'red' });
  const creating = cluster.create(body);
  body.data.colour = 'green';
  const created = await creating;
  created.data.colour = 'blue';
  created.metadata.managedFields[0].fieldsV1['f:data']['f:colour'].changed = {};

  const [{ request, response }] = host.log.exchanges;
  const stored = await cluster.get('cm/a');
  expect(JSON.parse(request.body)).toEqual(configMap('a', { colour: 'red' }));
  expect(JSON.parse(response.body)).toEqual(stored);
  expect(stored.data).toEqual({ colour: 'red' });
  expect(stored.metadata.managedFields[0].fieldsV1).toEqual({ 'f:data': { '.': {}, 'f:colour': {} } });
});
