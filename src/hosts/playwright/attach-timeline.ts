import { writeFile } from 'node:fs/promises';
import type { TestInfo } from '@playwright/test';
import type { Host } from '../cluster/host.ts';

interface Options {
  readonly playgroundUrl: string | undefined;
  readonly keepSecrets: boolean;
}

/** Attaches the requests as a file, because reporters cut a long text short, and as a link. */
export async function attachTimeline(
  host: Host,
  testInfo: TestInfo,
  { playgroundUrl, keepSecrets }: Options,
): Promise<void> {
  const { linkToScenario, scenarioOf } = await import('../cluster/link.ts');
  let body: string;
  try {
    const source = scenarioOf(host, { keepSecrets });
    const path = testInfo.outputPath('kuberace-scenario.yaml');
    await writeFile(path, source);
    // `attach` would copy it to a name with a hash in it.
    testInfo.attachments.push({ name: 'kuberace scenario', path, contentType: 'application/yaml' });
    body = linkToScenario(source, playgroundUrl);
  } catch (error) {
    // The test's own failure matters more than a timeline that is too long.
    body = `There is no link: ${(error as Error).message}`;
  }
  await testInfo.attach('kuberace timeline', { body, contentType: 'text/plain' });
}
