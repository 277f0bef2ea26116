// The five races, fired in parallel at every host. Each says whether the server held.
import { describe, expect, test } from 'vitest';
import { caller, CONFIG_MAPS, HOSTS } from '../support/hosts.ts';

const WIDTH = 12;
const ENDPOINTS = '/api/v1/namespaces/default/endpoints';
const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments';

const together = (job) => Promise.all(Array.from({ length: WIDTH }, (_, index) => job(`n${index}`)));
const succeeded = ({ status }) => status < 300;

const RACES = {
  async 'patches without a version all land'(call) {
    await call('POST', CONFIG_MAPS, { metadata: { name: 'a' } });
    await together((key) => call('PATCH', `${CONFIG_MAPS}/a`, { data: { [key]: '' } }));
    return Object.keys((await call('GET', `${CONFIG_MAPS}/a`)).body.data).length === WIDTH;
  },
  async 'unconditional updates each get a version'(call) {
    await call('POST', CONFIG_MAPS, { metadata: { name: 'a' } });
    const answers = await together((by) => call('PUT', `${CONFIG_MAPS}/a`, { metadata: { name: 'a' }, data: { by } }));
    return answers.every(succeeded) && new Set(answers.map(({ body }) => body.metadata.resourceVersion)).size === WIDTH;
  },
  async 'create-on-update survives a create and a delete'(call) {
    const held = await together(async (name) => {
      const put = (by) => call('PUT', `${ENDPOINTS}/${name}`, { metadata: { name, labels: { by } } });
      const [, first] = await Promise.all([call('POST', ENDPOINTS, { metadata: { name } }), put('first')]);
      const [, second] = await Promise.all([call('DELETE', `${ENDPOINTS}/${name}`), put('second')]);
      return succeeded(first) && succeeded(second);
    });
    return held.every(Boolean);
  },
  async 'deleting a collection survives single deletes'(call) {
    await together((name) => call('POST', CONFIG_MAPS, { metadata: { name } }));
    const [, all] = await Promise.all([
      together((name) => call('DELETE', `${CONFIG_MAPS}/${name}`)),
      call('DELETE', CONFIG_MAPS),
    ]);
    return succeeded(all);
  },
  async 'of a scale and an update from one version, one wins'(call) {
    const held = await together(async (name) => {
      const labels = { app: name };
      const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } };
      const { body } = await call('POST', DEPLOYMENTS, {
        metadata: { name },
        spec: { selector: { matchLabels: labels }, template },
      });
      const metadata = { name, resourceVersion: body.metadata.resourceVersion };
      const answers = await Promise.all([
        call('PUT', `${DEPLOYMENTS}/${name}/scale`, { metadata, spec: { replicas: 2 } }),
        call('PUT', `${DEPLOYMENTS}/${name}`, { ...body, spec: { ...body.spec, replicas: 3 } }),
      ]);
      return answers.filter(succeeded).length === 1;
    });
    return held.every(Boolean);
  },
};

/** Over a network, the order of arrival is not ours to choose, so a race gets several chances to break. */
const ROUNDS = { locked: 1, optimistic: 1, unlocked: 20 };

describe.for(Object.keys(HOSTS))('%s', (host) => {
  describe.for(Object.keys(ROUNDS))('%s', (concurrency) => {
    const holds = concurrency !== 'unlocked';
    test.for(Object.keys(RACES))(`${holds ? 'holds' : 'breaks'}: %s`, async (race) => {
      let held = true;
      for (let round = 0; held && round < ROUNDS[concurrency]; round++) {
        held = await RACES[race](caller((await HOSTS[host]({ concurrency })).fetch));
      }
      expect(held).toBe(holds);
    });
  });
});
