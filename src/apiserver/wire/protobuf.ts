// Go clients send built-in kinds as protobuf, and accept JSON in return.
import { hex } from '@scure/base';
import { quote } from '../../go/print.ts';
import { printJson } from '../../json/text.ts';
import type { ApiRequest } from '../http.ts';
import { splitApiVersion } from '../object.ts';
import { kindSchema } from '../schema/built-in.ts';
import { badRequest } from '../status.ts';
import { bytesOf, Message, structOf, textOf } from './protobuf-message.ts';

/** `k8s` and a zero. */
const MAGIC = [107, 56, 115, 0];

/** The kind that a path takes, which a body that names none is read as. */
export interface Expected {
  readonly apiVersion: string;
  readonly kind: string;
}

const reason = (error: unknown) => (error instanceof RangeError ? 'unexpected EOF' : (error as Error).message);

function openEnvelope(bytes: Uint8Array, expected: Expected) {
  try {
    if (bytes.length === 0) throw new Error('empty data');
    if (MAGIC.some((byte, at) => bytes[at] !== byte)) {
      throw new Error(`provided data does not appear to be a protobuf message, expected prefix [${MAGIC.join(' ')}]`);
    }
    if (bytes.length === MAGIC.length) throw new Error('empty body');
    const envelope = new Message(bytes.subarray(MAGIC.length));
    const type = envelope.open(envelope.last(1));
    const apiVersion = textOf(type.last(1)) || expected.apiVersion;
    return { apiVersion, kind: textOf(type.last(2)) || expected.kind, raw: bytesOf(envelope.last(2)) };
  } catch (error) {
    const start = bytes.subarray(0, 30);
    const shown = bytes[0] === '{'.charCodeAt(0) ? textOf(start) : hex.encode(start);
    const summary = bytes.length === 0 ? '<empty>' : shown + (bytes.length > start.length ? ' ...' : '');
    throw badRequest(
      `the object provided is unrecognized (must be of type ${expected.kind}): ${reason(error)} (${summary})`,
    );
  }
}

/** The same request with a JSON body. Throws a refusal if the body cannot be read. */
export function fromProtobuf(request: ApiRequest, expected: Expected): ApiRequest {
  const { body = '' } = request;
  const { apiVersion, kind, raw } = openEnvelope(
    typeof body === 'string' ? new TextEncoder().encode(body) : body,
    expected,
  );
  // Every group has its own name for the same DeleteOptions.
  const schema = kindSchema(kind === 'DeleteOptions' ? 'v1' : apiVersion, kind);
  try {
    // An unknown kind is left for the server to refuse.
    const json = printJson({ apiVersion, kind, ...(schema && structOf(schema, new Message(raw))) });
    return { ...request, headers: { ...request.headers, 'content-type': 'application/json' }, body: json };
  } catch (error) {
    const version = quote(splitApiVersion(apiVersion).version);
    throw badRequest(`${kind} in version ${version} cannot be handled as a ${expected.kind}: ${reason(error)}`);
  }
}
