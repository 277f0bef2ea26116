// Writes src/apiserver/generated from a real kube-apiserver. Run it with `npm run schemas`.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import type { DiscoveredResource, DiscoveryTable } from '../../src/apiserver/schema/table.ts';
import { buildTable, type OpenApiSchema } from './build-table.ts';
import { readStructs } from './go-binary.ts';
import { printTypes } from './print-types.ts';
import { defaultRoles } from './roles.ts';

const output = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
const get = <T>(path: string) => JSON.parse(output('kubectl', 'get', '--raw', path)) as T;

function write(name: string, text: string) {
  writeFileSync(new URL(`../../src/apiserver/generated/${name}`, import.meta.url), text);
}

/** One entry of each table to a line, so that a new Kubernetes release gives a readable diff. */
function printJson(tables: object): string {
  const print = (table: object) =>
    Array.isArray(table)
      ? JSON.stringify(table)
      : `{\n${Object.entries(table)
          .map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`)
          .join(',\n')}\n}`;
  return `{${Object.entries(tables)
    .map(([key, table]) => `"${key}":${print(table)}`)
    .join(',\n')}}\n`;
}

const { groups } = get<{ groups: { versions: { groupVersion: string }[] }[] }>('/apis');
const groupVersions = ['v1', ...groups.flatMap(({ versions }) => versions.map(({ groupVersion }) => groupVersion))];
const discovery: DiscoveryTable = { version: get('/version'), groupVersions: {} };
const openApi: Record<string, OpenApiSchema> = {};
for (const groupVersion of groupVersions) {
  const root = groupVersion === 'v1' ? '/api/v1' : `/apis/${groupVersion}`;
  discovery.groupVersions[groupVersion] = get<{ resources: DiscoveredResource[] }>(root).resources;
  Object.assign(openApi, get<{ components: { schemas: object } }>(`/openapi/v3${root}`).components.schemas);
}

const table = buildTable(readStructs(output('which', 'kube-apiserver').trim()), openApi);
write('discovery.json', printJson(discovery));
write(
  'roles.json',
  printJson(defaultRoles((resource) => get<{ items: [] }>(`/apis/rbac.authorization.k8s.io/v1/${resource}`).items)),
);
write('schemas.json', printJson(table));
write('types.ts', printTypes(table));
console.log(`${Object.keys(table.kinds).length} kinds, ${Object.keys(table.structs).length} structs`);
