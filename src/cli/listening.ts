// What the two commands that open a port share.
import { fileURLToPath } from 'node:url';
import { type Handler, listen, type Listener } from '../hosts/node/listen.ts';
import { UsageError } from './usage-error.ts';

/** This file is two folders below the package's root, as source and when bundled. */
export const SITE =
  process.env.KUBERACE_SITE ?? fileURLToPath(new URL(/* @vite-ignore */ '../../dist/site', import.meta.url));

export const LISTEN_FLAGS = {
  port: { type: 'string' },
  host: { type: 'string' },
  'allow-host': { type: 'string', multiple: true },
  help: { type: 'boolean', short: 'h' },
} as const;

export const listenUsage = (defaultPort: number) => `\
  --port N               Default: ${defaultPort}, or a free port if that is taken. 0 picks a free one.
  --host ADDRESS         Listen there instead of on 127.0.0.1.
  --allow-host NAME      Accept this Host header too. Repeatable; * accepts any.`;

interface Flags {
  port?: string;
  host?: string;
  tls?: boolean;
  'allow-host'?: string[];
  'allow-origin'?: string[];
}

export async function listenAsAsked(handler: Handler, flags: Flags, defaultPort: number): Promise<Listener> {
  const { port = String(defaultPort), host, 'allow-host': allowHosts, 'allow-origin': allowOrigins } = flags;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new UsageError(`--port takes 0 to 65535, not "${port}".`);
  // Node would take an empty address to mean every interface.
  if (host === '') throw new UsageError('--host needs an address.');
  try {
    return await listen(handler, { port: Number(port), host, tls: flags.tls, allowHosts, allowOrigins });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE') throw new UsageError(message);
    if (flags.port === undefined) return listenAsAsked(handler, { ...flags, port: '0' }, defaultPort);
    throw new UsageError(`port ${port} is in use. Choose another with --port, or any free one with --port 0.`);
  }
}

/** Resolves on the first Ctrl-C or SIGTERM. A second one kills the process as usual. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      process.off('SIGINT', finish).off('SIGTERM', finish);
      resolve();
    };
    process.on('SIGINT', finish).on('SIGTERM', finish);
  });
}
