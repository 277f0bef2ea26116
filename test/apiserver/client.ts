import { advance, bootstrap, handle, pollWatch } from '../../src/apiserver/index.ts';

export const CORE = '/api/v1/namespaces/default';
export const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments';

export const request = (method, path, body?) => ({
  method,
  path,
  headers: { 'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json' },
  body: body && JSON.stringify(body),
});

export const deployment = (name) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: {
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [{ name: 'web', image: 'web:1' }] } },
  },
});

const answerOf = ({ status, body, watch }) => ({ status, watch, body: body && JSON.parse(body) });

export function server(options?) {
  const self = {
    cluster: bootstrap(options),
    send(method, path, body?) {
      const { cluster, response } = handle(self.cluster, request(method, path, body));
      self.cluster = cluster;
      return answerOf(response);
    },
    poll: (watch, limit?) => pollWatch(self.cluster, watch, limit),
  };
  return self;
}

/** Every way in which the server's steps for some requests can interleave, with the answers and the final cluster. */
export function interleavings(cluster, requests) {
  function* from(state, calls, answers) {
    if (calls.every((call) => !call)) yield { cluster: state, answers };
    for (const [index, call] of calls.entries()) {
      const taken = call && advance(state, call);
      if (!taken || taken.step === 'wait') continue;
      const { response } = taken;
      yield* from(
        taken.cluster,
        calls.with(index, response ? undefined : taken.call),
        answers.with(index, response && answerOf(response)),
      );
    }
  }
  const calls = requests.map((each, index) => ({ id: `call-${index}`, request: each }));
  return [
    ...from(
      cluster,
      calls,
      calls.map(() => undefined),
    ),
  ];
}
