// The resourceVersion that a read asks for.
import { quote } from '../../go/print.ts';
import { versionComplaint } from '../routing/query.ts';
import { Refusal, unclassified } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';

/** Zero stands for any version. */
export function parseVersion(text: string, refuse: (message: string) => Refusal = unclassified): number {
  const complaint = versionComplaint(text);
  if (complaint) throw refuse(`resourceVersion: Invalid value: ${quote(text)}: ${complaint}`);
  return Number(text);
}

export function requireReached({ revision }: ClusterState, wanted: number): void {
  if (wanted <= revision) return;
  throw new Refusal(504, 'Timeout', `Timeout: Too large resource version: ${wanted}, current: ${revision}`, {
    causes: [{ reason: 'ResourceVersionTooLarge', message: 'Too large resource version' }],
    retryAfterSeconds: 1,
  });
}
