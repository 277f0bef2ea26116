import { isIP } from 'node:net';
import { generate } from 'selfsigned';

/** In PEM. It is its own authority, and its key never leaves memory. */
export interface Certificate {
  readonly cert: string;
  readonly key: string;
}

const DAY_MS = 24 * 60 * 60 * 1000;

/** `hosts` are names and addresses, as in a URL. */
export async function certificateFor(hosts: readonly string[]): Promise<Certificate> {
  const altNames = hosts
    .map((host) => host.replace(/^\[(.*)]$/, '$1'))
    .map((name) => (isIP(name) ? { type: 7 as const, ip: name } : { type: 2 as const, value: name }));
  const made = await generate([{ name: 'commonName', value: 'kuberace' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // A client's clock may be behind, as a container's often is.
    notBeforeDate: new Date(Date.now() - DAY_MS),
    extensions: [{ name: 'subjectAltName', altNames }],
  });
  return { cert: made.cert, key: made.private };
}
