import { explore, parseScenario, runScenario } from '../../src/scenario/index.ts';

export const COUNTER = `
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: "0" } }`;

/** Clients that each read a counter and PUT it back plus one. */
export const counter = (copies, versioned) => `${COUNTER}
clients:
  writer:
    copies: ${copies}
    steps:
      - retry: { codes: [409], attempts: 10 }
        steps:
          - { get: configmap/counter, as: cm }
          - put: configmap/counter
            from: cm
            set:
              data.count: \${{ string(int(cm.data.count) + 1) }}
              ${versioned ? '' : 'metadata.resourceVersion: null'}
checks:
  - { name: No increment is lost, finally: "object('cm/counter').data.count == '${copies}'" }
`;

/** Tests write `@{{` for `${{`, which a template literal would take for its own. */
export const parse = (text) => parseScenario(text.replaceAll('@{{', '${{'));
export const traceOf = (text, options?) => runScenario(parse(text), options).trace;
export const reportOf = (text, options?) => explore(parse(text), options);

export const answers = (trace) =>
  trace.requests.map(({ client, verb, response }) => `${client} ${verb} ${response?.status}`);
export const results = (trace) =>
  trace.checks.map(({ result, detail }) => (result === 'fails' && detail ? `fails: ${detail}` : result));
export const kindsOf = ({ findings }) => findings.map(({ kind }) => kind);
export const bodyOf = (message) => JSON.parse(message.body);
