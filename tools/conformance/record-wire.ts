// Records how a real kube-apiserver writes the same objects as protobuf and as JSON, for test/wire.
//   tools/real-apiserver -- tsx tools/conformance/record-wire.ts
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { bootstrap, findKind, type KubeObject, parseYamlDocuments, pathOf } from '../../src/apiserver/index.ts';

const FOLDER = 'test/wire/fixtures';

/** A dry run, so that nothing is stored. */
async function create(path: string, object: KubeObject, accept: string): Promise<Buffer> {
  const headers = {
    accept,
    'content-type': 'application/json',
    authorization: `Bearer ${process.env.APISERVER_TOKEN}`,
  };
  const options = { method: 'POST', headers, rejectUnauthorized: false };
  const sent = request(`${process.env.APISERVER_URL}${path}?dryRun=All`, options).end(JSON.stringify(object));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const body = await buffer(response);
  if (response.statusCode !== 201) throw new Error(`${object.kind}: ${body.toString()}`);
  return body;
}

const recordings = [];
for (const object of parseYamlDocuments(readFileSync(`${FOLDER}/objects.yaml`, 'utf8')) as KubeObject[]) {
  const path = pathOf(findKind(bootstrap(), object.apiVersion, object.kind)!, 'default');
  const protobuf = await create(path, object, 'application/vnd.kubernetes.protobuf');
  const json = await create(path, object, 'application/json');
  recordings.push(JSON.stringify({ kind: object.kind, protobuf: protobuf.toString('base64'), json: json.toString() }));
}
writeFileSync(`${FOLDER}/recordings.json`, `[\n${recordings.join(',\n')}\n]\n`);
