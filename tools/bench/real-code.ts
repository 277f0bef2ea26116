// Orders of real functions, through `kuberace/explore`.
import type * as Explore from '../../src/explore/index.ts';
import { elapsedMs, median, repeat, type Row } from './report.ts';
import { againstRealStart } from './start.ts';

const ORDERS = 200;
const BUILT = '../../dist/lib/explore.js';

async function increment({ client }: Explore.ClientTools): Promise<void> {
  const { data } = await client.get('cm/counter');
  await client.patch('cm/counter', { data: { count: String(Number(data.count) + 1) } });
}

export async function realCode(): Promise<Row[]> {
  const { explore } = (await import(BUILT)) as typeof Explore;
  const seed = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'counter' }, data: { count: '0' } };
  async function search(): Promise<void> {
    const { runs } = await explore({ seed, budget: ORDERS }, async ({ start, settled }) => {
      for (const name of ['a', 'b', 'c', 'd']) void start(name, increment);
      await settled();
    });
    if (runs !== ORDERS) throw new Error(`The search ran ${runs} orders, not ${ORDERS}.`);
  }
  const ms = median(await repeat(3, () => elapsedMs(search)));
  return [await againstRealStart(`${ORDERS} orders of four two-request functions`, ms, 1)];
}
