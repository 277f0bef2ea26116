import { explore } from '../../src/explore/index.ts';

export const configMap = (name, data = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
});

export const COUNTER = configMap('counter', { count: '0' });

export async function incrementBlindly({ client }) {
  const { data } = await client.get('cm/counter');
  await client.patch('cm/counter', { data: { count: String(Number(data.count) + 1) } });
}

export async function incrementWithRetry({ client }) {
  for (;;) {
    const counter = await client.get('cm/counter');
    counter.data.count = String(Number(counter.data.count) + 1);
    try {
      return await client.put(counter);
    } catch (error) {
      if (error.code !== 409) throw error;
    }
  }
}

/** The error of a search that has to fail. */
export const failureOf = (options, body) =>
  explore(options, body).then(
    (result) => Promise.reject(new Error(`It passed: ${result.summary}`)),
    (error) => (error.name === 'ExploreError' ? error : Promise.reject(error)),
  );
