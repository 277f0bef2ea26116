import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/apiserver/index.ts';
import { kindSchema } from '../../src/apiserver/schema/built-in.ts';
import { decode } from '../../src/apiserver/schema/decode.ts';
import { fromProtobuf } from '../../src/apiserver/wire/protobuf.ts';
import { CONFIG_MAPS, configMap, testCluster } from '../support/hosts.ts';
import recordings from './fixtures/recordings.json';

const headers = { 'content-type': 'application/vnd.kubernetes.protobuf' };

/** The two recordings of an object are two dry runs, each with its own uid and times. */
const steady = (json) =>
  json.replace(/"(uid|time|creationTimestamp)":"[^"]+"/g, (field) => field.replace(/[\da-f](?=[^"]*"$)/g, '1'));

const read = (bytes, expected) => fromProtobuf({ method: 'POST', path: '/', body: bytes }, expected).body;

const message = (fields) =>
  Object.entries(fields)
    .reduce(
      (writer, [number, value]) => writer.tag(Number(number), WireType.LengthDelimited).bytes(Buffer.from(value)),
      new BinaryWriter(),
    )
    .finish();
const envelope = (apiVersion, kind, raw) =>
  Buffer.concat([Buffer.from('k8s\0'), message({ 1: message({ 1: apiVersion, 2: kind }), 2: raw })]);

test.for(recordings)("a real server's $kind reads the same from protobuf as from JSON", ({ kind, protobuf, json }) => {
  const { apiVersion } = JSON.parse(json);
  const decoded = (text) => JSON.stringify(decode(kindSchema(apiVersion, kind), JSON.parse(steady(text))));
  expect(JSON.parse(decoded(read(Buffer.from(protobuf, 'base64'), { apiVersion, kind })))).toEqual(
    JSON.parse(decoded(json)),
  );
});

test('a create and the options of a delete are read from protobuf', async () => {
  const cluster = testCluster();
  const body = envelope('v1', 'ConfigMap', message({ 1: message({ 1: 'a' }), 2: message({ 1: 'colour', 2: 'red' }) }));
  const created = await cluster.fetch(CONFIG_MAPS, { method: 'POST', headers, body });
  expect(await created.json()).toMatchObject(configMap('a', { colour: 'red' }));

  const otherUid = envelope('apps/v1', 'DeleteOptions', message({ 2: message({ 1: 'another' }) }));
  expect((await cluster.fetch(`${CONFIG_MAPS}/a`, { method: 'DELETE', headers, body: otherUid })).status).toBe(409);
  expect((await cluster.fetch(`${CONFIG_MAPS}/a`, { method: 'DELETE', headers })).status).toBe(200);
});

const UNRECOGNIZED = 'the object provided is unrecognized (must be of type ConfigMap):';

test.for([
  ['', `${UNRECOGNIZED} empty data (<empty>)`],
  ['{}', `${UNRECOGNIZED} provided data does not appear to be a protobuf message, expected prefix [107 56 115 0] ({})`],
  ['k8s\0', `${UNRECOGNIZED} empty body (6b387300)`],
  ['k8s\0\n ab', `${UNRECOGNIZED} unexpected EOF (6b3873000a206162)`],
  [envelope('v1', 'ConfigMap', '\n\t'), 'ConfigMap in version "v1" cannot be handled as a ConfigMap: unexpected EOF'],
])('broken body %# is refused as the real server refuses it', async ([body, text]) => {
  const response = await testCluster().fetch(CONFIG_MAPS, { method: 'POST', headers, body });
  expect(await response.json()).toMatchObject({ code: 400, reason: 'BadRequest', message: text });
});

test('a damaged body gives JSON or a refusal, never a crash', () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.constantFrom(...recordings), damage, ({ kind, protobuf }, changes) => {
    const bytes = Buffer.from(protobuf, 'base64');
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    try {
      return 'kind' in JSON.parse(read(bytes, { apiVersion: 'v1', kind }));
    } catch (error) {
      return error instanceof Refusal && error.code === 400;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
