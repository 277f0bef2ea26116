// Measures the built package beside its peers, and prints a Markdown table. docs/performance.md has the method.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { manyObjects, manyPods, readyDeployment } from './controllers.ts';
import { explorer, explorerStates } from './explorer.ts';
import { expressions } from './expressions.ts';
import { httpWrites } from './http-writes.ts';
import { endlessWrites, fullStore, inProcessWrites } from './in-process.ts';
import { largeInputs } from './large-inputs.ts';
import { realCode } from './real-code.ts';
import { type Row, TABLE_HEAD, tableRow } from './report.ts';
import { download, longTimeline } from './site.ts';
import { freshCluster, idleMemory, start } from './start.ts';

/** A fresh cluster comes before the measures that would warm its code up, and the full store's garbage comes last. */
const MEASURES: Record<string, () => Promise<Row[]>> = {
  start,
  'http-writes': httpWrites,
  'idle-memory': idleMemory,
  'fresh-cluster': freshCluster,
  'ready-deployment': readyDeployment,
  'in-process-writes': inProcessWrites,
  explorer,
  'explorer-states': explorerStates,
  expressions,
  'real-code': realCode,
  download,
  timeline: longTimeline,
  'many-pods': manyPods,
  'many-objects': manyObjects,
  'large-inputs': largeInputs,
  'endless-writes': endlessWrites,
  'full-store': fullStore,
};

const names = Object.keys(MEASURES);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no measure "${unknown}". Name any of these, or none for all: ${names.join(', ')}.`);
  process.exit(2);
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}`;
console.log(`Node ${process.versions.node} on ${machine}, with a load average of ${loadavg()[0]?.toFixed(1)}.\n`);
console.log(TABLE_HEAD);
for (const name of asked.length > 0 ? asked : names) {
  for (const row of await MEASURES[name]!()) {
    console.log(tableRow(row));
    if (row.met === false) process.exitCode = 1;
  }
}
