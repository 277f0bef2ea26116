// One shell command, in a process group of its own, whose KUBECONFIG names a port of its own.
import { spawn } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../../hosts/cluster/host.ts';
import { serveApi } from '../../hosts/node/api.ts';
import { kubeconfigFor } from '../../hosts/node/kubeconfig.ts';
import { listen } from '../../hosts/node/listen.ts';
import { Lifetime } from '../../hosts/streams/lifetime.ts';

export interface CommandOutput {
  readonly name: string;
  readonly command: string;
  /** Absent if it was killed. */
  readonly exitCode?: number;
  /** The end of its standard output and error. */
  readonly output: string;
}

const KEPT_CHARACTERS = 20_000;

/** Each of these would take kubectl, Helm or client-go past the kubeconfig, to some other cluster or through a proxy. */
const OTHER_CLUSTER = /^(KUBERNETES_(SERVICE_.*|MASTER|PORT.*)|HELM_KUBE.*|HELM_DRIVER.*|KUBERC)$/;

/** The groups that may still have a process. They are ended however this one ends. */
const groups = new Set<number>();

function killGroup(id: number): void {
  groups.delete(id);
  try {
    process.kill(-id, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

export function killEveryCommand(): void {
  for (const id of groups) killGroup(id);
}

export class Command {
  readonly name: string;
  /** Ends when it is killed. A command that has ended by itself may have left children, which live until then. */
  readonly lifetime: Lifetime;
  hasEnded = false;
  /** Resolves when its shell has ended. */
  ended: Promise<void> = Promise.resolve();
  readonly #command: string;
  #exitCode: number | undefined;
  #output = '';
  #closed: Promise<unknown> = Promise.resolve();

  constructor(name: string, command: string, host: Host) {
    this.name = name;
    this.#command = command;
    this.lifetime = new Lifetime(host.lifetime);
  }

  get result(): CommandOutput {
    return { name: this.name, command: this.#command, exitCode: this.#exitCode, output: this.#output };
  }

  /** `folder` is the search's own, for kubeconfigs and kubectl's cache. */
  async start(host: Host, folder: string): Promise<void> {
    const listener = await listen(serveApi(host, this.name));
    const home = mkdtempSync(join(folder, 'command-'));
    const kubeconfig = join(home, 'kubeconfig');
    writeFileSync(kubeconfig, kubeconfigFor(listener), { mode: 0o600 });
    const inherited = Object.entries(process.env).filter(([name]) => !OTHER_CLUSTER.test(name));
    const env = { ...Object.fromEntries(inherited), KUBECONFIG: kubeconfig, KUBECACHEDIR: join(home, 'cache') };
    const child = spawn(this.#command, { shell: true, detached: true, stdio: ['ignore', 'pipe', 'pipe'], env });
    if (child.pid !== undefined) groups.add(child.pid);
    const keep = (text: string) => (this.#output = (this.#output + text).slice(-KEPT_CHARACTERS));
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', keep);
    this.ended = new Promise<number | null>((resolve, reject) => child.on('exit', resolve).on('error', reject)).then(
      (code) => {
        this.#exitCode = code ?? undefined;
        this.hasEnded = true;
      },
    );
    this.lifetime.onEnd(() => {
      if (child.pid !== undefined) killGroup(child.pid);
      this.#closed = Promise.all([this.ended, listener.stop()]).then(() => {
        // A process that left the group could hold these open for ever.
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
      });
    });
  }

  /** Kills it and its children at once, and waits until they and their port are gone. */
  async kill(): Promise<void> {
    this.lifetime.end();
    await this.#closed;
  }
}
