import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseYamlDocuments } from '../apiserver/index.ts';
import { CONTEXT, kubeconfigFor } from '../hosts/node/kubeconfig.ts';
import type { Listener } from '../hosts/node/listen.ts';
import { isObject } from '../json/json.ts';
import { UsageError } from './usage-error.ts';

/** Whether it is empty or names no cluster, user or context but ours, so that replacing it loses nothing. */
function isReplaceable(text: string): boolean {
  const isOurs = (entries: unknown) =>
    Array.isArray(entries) && entries.every((entry) => isObject(entry) && entry.name === CONTEXT);
  try {
    return parseYamlDocuments(text).every(
      (config) => isObject(config) && [config.clusters, config.users, config.contexts].every(isOurs),
    );
  } catch {
    return false;
  }
}

export function writeKubeconfig(file: string, listener: Listener): void {
  try {
    if (existsSync(file) && statSync(file).isFile() && !isReplaceable(readFileSync(file, 'utf8'))) {
      throw new Error('it holds something that kuberace did not write. Name another file.');
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, kubeconfigFor(listener), { mode: 0o600 });
  } catch (error) {
    throw new UsageError(`cannot write the kubeconfig ${file}: ${(error as Error).message}`);
  }
}
