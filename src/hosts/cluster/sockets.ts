// What the API's WebSockets have in common, whether they are real or intercepted.
import { base64, base64urlnopad } from '@scure/base';
import type { ApiRequest } from '../../apiserver/index.ts';
import { Lifetime } from '../streams/lifetime.ts';
import type { Host, Sending } from './host.ts';
import type { Reply } from './replies.ts';

/** A browser cannot set a WebSocket's headers, so it offers its token as a subprotocol. */
const BEARER_PROTOCOL = 'base64url.bearer.authorization.k8s.io.';

/** Never the one that holds a token. */
export const chooseProtocol = (offered: Iterable<string>) =>
  [...offered].find((protocol) => !protocol.startsWith(BEARER_PROTOCOL));

/** The `authorization` header that the offered subprotocols stand for, if they hold a token. */
export function credentialsIn(offered: readonly string[]): Record<string, string> {
  const encoded = offered.find((protocol) => protocol.startsWith(BEARER_PROTOCOL))?.slice(BEARER_PROTOCOL.length);
  try {
    return encoded ? { authorization: `Bearer ${new TextDecoder().decode(base64urlnopad.decode(encoded))}` } : {};
  } catch {
    // The server did not issue it, so it counts for no more than any other made-up token.
    return {};
  }
}

export type Frame = string | Uint8Array<ArrayBuffer>;

async function* textsOf({ stream, body }: Reply): AsyncIterable<string> {
  if (!stream) return yield body;
  for await (const batch of stream) for (const { text } of batch) yield text;
}

/**
 * As the real server sends them. Each event of a watch is a text message. A log starts with an empty message, and is
 * binary unless the subprotocol asks for base64.
 */
export async function* framesOf(reply: Reply, protocol: string | undefined): AsyncIterable<Frame> {
  if (!reply.log) return yield* textsOf(reply);
  const encode = (text: string) => {
    const bytes = new TextEncoder().encode(text);
    return protocol === 'base64.binary.k8s.io' ? base64.encode(bytes) : bytes;
  };
  yield encode('');
  for await (const text of textsOf(reply)) if (text) yield encode(text);
}

/** The server's end of a WebSocket that msw or Playwright has intercepted. */
export interface InterceptedSocket {
  /** Those that the client offered. */
  readonly protocols: readonly string[];
  send(message: Frame): void;
  close(code: number, reason?: string): void;
  onClose(listener: () => void): void;
}

/** The handshake is already over, so a refusal can only close the socket. */
export async function answerSocket(
  host: Host,
  path: string,
  socket: InterceptedSocket,
  sending: Sending = {},
): Promise<void> {
  const lifetime = new Lifetime();
  socket.onClose(lifetime.end);
  const request: ApiRequest = { method: 'GET', path, headers: credentialsIn(socket.protocols) };
  const reply = await host.send(request, { ...sending, lifetime });
  if (lifetime.ended) return;
  if (!reply) return socket.close(1001);
  if (reply.status !== 200) return socket.close(1011, `the server answered ${reply.status}`);
  for await (const frame of framesOf(reply, chooseProtocol(socket.protocols))) socket.send(frame);
  if (!lifetime.ended) socket.close(1000);
}
