// The two largest known answers, through the whole `kuberace explore` command.
import { execFileSync } from 'node:child_process';
import { elapsedMs, median, repeat, type Row } from './report.ts';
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

async function exploring(clients: number, expected: bigint, timesFaster: number): Promise<Row> {
  function explore() {
    const report = execFileSync(process.execPath, [CLI, 'explore', '-', '--json'], { input: counter(clients) });
    const { orders } = JSON.parse(String(report)) as { orders: string };
    if (BigInt(orders) !== expected) throw new Error(`The explorer counted ${orders} orders, not ${expected}.`);
  }
  const ms = median(await repeat(3, () => elapsedMs(explore)));
  const measure = `Exploring ${clients} retrying clients (${expected.toLocaleString('en')} orders)`;
  return againstRealStart(measure, ms, timesFaster);
}

export const explorer = async () => [await exploring(4, 1_033_272n, 1), await exploring(5, 88_019_039_640n, 0.1)];
