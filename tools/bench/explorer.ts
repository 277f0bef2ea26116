// Searches whose answers are known, through the whole `kuberace explore` command.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Report } from '../../src/scenario/index.ts';
import { LIMITS } from '../../src/text/limits.ts';
import { counted, numeral } from '../../src/text/wording.ts';
import { elapsedMs, figure, median, repeat, type Row } from './report.ts';
import { CLI } from './servers.ts';
import { againstRealStart } from './start.ts';

const counter = (clients: number) => `
version: 1
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: "0" } }
clients:
  client:
    copies: ${clients}
    steps:
      - retry: { codes: [409], attempts: 10 }
        steps:
          - { get: configmap/counter, as: cm }
          - { put: configmap/counter, from: cm, set: { data.count: "\${{ string(int(cm.data.count) + 1) }}" } }
checks:
  - { name: No increment is lost, finally: "object('configmap/counter').data.count == '${clients}'" }
`;

const TEN = Array.from({ length: 10 }, (_, i) => `c${i}`);
const PATCHES = `
version: 1
given: [${TEN.map((name) => `{ apiVersion: v1, kind: ConfigMap, metadata: { name: ${name} } }`).join()}]
clients: { ${TEN.map((name) => `${name}: [{ patch: configmap/${name}, set: { data.done: x } }]`).join()} }
checks:
  - { name: Each is patched, finally: "objects('configmaps').all(c, has(c.data))" }
`;

const ROLLOUT = `
version: 1
server: { workloads: true }
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 3
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec: { containers: [{ name: app, image: "app:1" }] }
clients:
  deployer:
    - { patch: deploy/web, type: strategic, set: { spec.template.spec.containers: [{ name: app, image: "app:2" }] } }
  editor:
    - retry: { reasons: [Conflict] }
      steps:
        - { get: deploy/web, as: web }
        - { put: deploy/web, from: web, set: { metadata.labels.team: payments } }
checks:
  - name: Three pods run the new image
    finally: objects('pods').map(p, p.spec.containers[0].image) == ['app:2', 'app:2', 'app:2']
`;

/** It throws unless the scenario is proved with no bound on rounds, and has as many orders as expected. */
function prove(input: string, expected?: bigint): Report {
  const report = JSON.parse(
    String(execFileSync(process.execPath, [CLI, 'explore', '-', '--json'], { input })),
  ) as Report;
  if (report.bounded) throw new Error('The proof rests on a bound on rounds.');
  if (expected && BigInt(report.orders) !== expected)
    throw new Error(`The explorer counted ${report.orders} orders, not ${expected}.`);
  return report;
}

async function exploring(clients: number, expected: bigint, timesFaster: number): Promise<Row> {
  const ms = median(await repeat(3, () => elapsedMs(() => prove(counter(clients), expected))));
  return againstRealStart(
    `Exploring ${clients} retrying clients (${counted(String(expected), 'order')})`,
    ms,
    timesFaster,
  );
}

function statesToProve(what: string, input: string, most: number, expected?: bigint): Row {
  const start = performance.now();
  const { states } = prove(input, expected);
  const ours = `${counted(states, 'state')} in ${figure((performance.now() - start) / 1000, 's')}`;
  return { measure: `Proving ${what}`, ours, target: `under ${numeral(most)} states`, met: states < most };
}

export const explorer = async () => [await exploring(4, 1_033_272n, 1), await exploring(5, 88_019_039_640n, 0.1)];

export function explorerStates(): Promise<Row[]> {
  const reconcilers = readFileSync(new URL('../../test/scenario/proofs/two-reconcilers.yaml', import.meta.url), 'utf8');
  return Promise.resolve([
    statesToProve('7 retrying clients', counter(7), 50_000, 211_136_116_351_439_015_199_464_400n),
    statesToProve('10 clients that patch 10 objects', PATCHES, 3000, 3_628_800n),
    statesToProve('two reconcilers and a user', reconcilers, 20_000),
    statesToProve('an edit that races a three-pod rollout', ROLLOUT, LIMITS.budget),
  ]);
}
