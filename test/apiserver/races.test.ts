import { describe, expect, test } from 'vitest';
import { abandon, advance, listStored } from '../../src/apiserver/index.ts';
import { CORE, deployment, DEPLOYMENTS, interleavings, request, server } from './client.ts';

const codes = ({ answers }) => answers.map(({ status }) => status).join();
const named = (name, by = 'setup') => ({ metadata: { name, labels: { by } } });

/** Each race gives the requests to interleave, and names what went wrong in an outcome. */
const RACES = {
  'parallel patches that carry no version': {
    brokenAs: ['200,200,409', '200,409,200', '200,409,409', '409,200,200', '409,200,409', '409,409,200'],
    requests(api) {
      api.send('POST', `${CORE}/configmaps`, named('a'));
      return ['x', 'y', 'z'].map((key) => request('PATCH', `${CORE}/configmaps/a`, { data: { [key]: '1' } }));
    },
    fault: (outcome) =>
      Object.keys(listStored(outcome.cluster, '', 'configmaps')[0].object.data).length < 3 && codes(outcome),
  },
  'parallel unconditional updates': {
    brokenAs: ['200,200 share a version'],
    requests(api) {
      api.send('POST', `${CORE}/configmaps`, named('a'));
      return ['x', 'y'].map((by) => request('PUT', `${CORE}/configmaps/a`, named('a', by)));
    },
    fault: (outcome) =>
      new Set(outcome.answers.map(({ body }) => body.metadata.resourceVersion)).size < 2 &&
      `${codes(outcome)} share a version`,
  },
  'create-on-update against a create': {
    brokenAs: ['AlreadyExists'],
    requests: () => [
      request('PUT', `${CORE}/endpoints/a`, named('a', 'put')),
      request('POST', `${CORE}/endpoints`, named('a')),
    ],
    fault: ({ answers: [put] }) => put.status >= 300 && put.body.reason,
  },
  'create-on-update against a delete': {
    brokenAs: ['NotFound'],
    requests(api) {
      api.send('POST', `${CORE}/endpoints`, named('a'));
      return [request('PUT', `${CORE}/endpoints/a`, named('a', 'put')), request('DELETE', `${CORE}/endpoints/a`)];
    },
    fault: ({ answers: [put] }) => put.status >= 300 && put.body.reason,
  },
  'deleting a collection against a single delete': {
    brokenAs: ['404 with 1 left'],
    requests(api) {
      for (const name of ['a', 'b', 'c']) api.send('POST', `${CORE}/secrets`, named(name));
      return [request('DELETE', `${CORE}/secrets`), request('DELETE', `${CORE}/secrets/b`)];
    },
    fault({ answers: [all], cluster }) {
      const left = listStored(cluster, '', 'secrets').length;
      return (all.status !== 200 || left > 0) && `${all.status} with ${left} left`;
    },
  },
  'scale against update from one version': {
    brokenAs: ['200,200'],
    requests(api) {
      const { body } = api.send('POST', DEPLOYMENTS, deployment('web'));
      const metadata = { name: 'web', resourceVersion: body.metadata.resourceVersion };
      return [
        request('PUT', `${DEPLOYMENTS}/web/scale`, { metadata, spec: { replicas: 2 } }),
        request('PUT', `${DEPLOYMENTS}/web`, { ...body, spec: { ...body.spec, replicas: 3 } }),
      ];
    },
    fault: (outcome) => !['200,409', '409,200'].includes(codes(outcome)) && codes(outcome),
  },
};

describe.each(Object.entries(RACES))('%s', (_, race) => {
  function faultsUnder(concurrency) {
    const api = server({ concurrency });
    const sent = race.requests(api);
    const outcomes = interleavings(api.cluster, sent);
    expect(outcomes.length).toBeGreaterThan(1);
    expect(outcomes.filter(({ cluster }) => cluster.lock !== undefined)).toEqual([]);
    return [...new Set(outcomes.map(race.fault).filter(Boolean))].sort((a, b) => a.localeCompare(b));
  }

  test('goes wrong in some order when unlocked', () => expect(faultsUnder('unlocked')).toEqual(race.brokenAs));
  test.each(['locked', 'optimistic'])('holds in every order when %s', (policy) =>
    expect(faultsUnder(policy)).toEqual([]),
  );
});

test('the lock stops writers, lets readers by, and is freed when its holder is abandoned', () => {
  const create = (id) => ({ id, request: request('POST', `${CORE}/configmaps`, named(id)) });
  const holder = advance(server().cluster, create('a'));
  expect(advance(holder.cluster, create('b')).step).toBe('wait');
  expect(advance(holder.cluster, { id: 'c', request: request('GET', `${CORE}/configmaps`) }).response.status).toBe(200);
  expect(advance(abandon(holder.cluster, holder.call), create('b')).step).toBe('read');
});
