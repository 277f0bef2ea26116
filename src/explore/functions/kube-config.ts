// A KubeConfig whose connections are pairs of streams in this process, so that no step is hidden in a socket.
import { Agent, createServer } from 'node:http';
import { createRequire } from 'node:module';
import { Duplex } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type * as ClientNode from '@kubernetes/client-node';
import { kubeconfigFor } from '../../hosts/node/kubeconfig.ts';
import type { Handler } from '../../hosts/node/listen.ts';
import { Lifetime } from '../../hosts/streams/lifetime.ts';
import { outside } from './context.ts';

/** It can never resolve, so a client that is built from a copy of the config reaches nothing. */
const NOWHERE = 'http://kuberace.invalid';

class PipeEnd extends Duplex {
  peer: PipeEnd | undefined;

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    process.nextTick(() => {
      this.peer?.push(chunk);
      done();
    });
  }

  override _final(done: () => void): void {
    this.peer?.push(null);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.peer?.push(null);
    done(error);
  }
}

const SOCKET_METHODS = ['setKeepAlive', 'setNoDelay', 'setTimeout', 'ref', 'unref'];
for (const name of SOCKET_METHODS)
  Reflect.set(PipeEnd.prototype, name, function (this: PipeEnd) {
    return this;
  });

function connector(handler: Handler, lifetime: Lifetime): () => Duplex {
  const server = createServer((request, response) => {
    const exchange = new Lifetime(lifetime);
    response.on('close', exchange.end);
    handler(request, response, exchange).catch(() => response.destroy());
  });
  return () => {
    const [near, far] = [new PipeEnd({ allowHalfOpen: false }), new PipeEnd()];
    [near.peer, far.peer] = [far, near];
    server.emit('connection', far);
    return near;
  };
}

let clientNode: typeof ClientNode | undefined;

/** The project's own copy comes first: a KubeConfig works only with the classes of its own release. */
function loadClientNode(): typeof ClientNode {
  const require = createRequire(import.meta.url);
  const paths = [process.cwd(), fileURLToPath(import.meta.url)];
  return require(require.resolve('@kubernetes/client-node', { paths })) as typeof ClientNode;
}

type DispatcherClass = new (options: object) => object;

export function kubeConfigFor(handler: Handler, lifetime: Lifetime): ClientNode.KubeConfig {
  const { KubeConfig } = (clientNode ??= outside(loadClientNode));
  const config = new KubeConfig();
  config.loadFromString(kubeconfigFor({ url: NOWHERE }));
  const connect = connector(handler, lifetime);

  // Release 1 sends everything through an agent of Node's, and release 2 through one of undici's.
  const agent = Object.assign(new Agent(), { createConnection: connect });
  const undiciOptions = {
    connect: (_: object, done: (error: null, socket: Duplex) => void) => process.nextTick(done, null, connect()),
    pipelining: 0,
    headersTimeout: 0,
    bodyTimeout: 0,
  };
  const makeDispatcher = Reflect.get(config, 'createDispatcher') as (...args: unknown[]) => object;
  return Object.assign(config, {
    createAgent: () => agent,
    createDispatcher: (...args: unknown[]) =>
      new (makeDispatcher.apply(config, args).constructor as DispatcherClass)(undiciOptions),
  });
}
