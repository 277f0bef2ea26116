// Records test/kubectl/scripts/NAME.yaml, for each NAME given or for all, into test/kubectl/recordings.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'yaml';
import { withRecorder } from './record.ts';
import type { ScriptStep } from './transcript.ts';

const TESTS = new URL('../../test/kubectl/', import.meta.url);

const all = readdirSync(new URL('scripts', TESTS)).map((file) => basename(file, '.yaml'));
const asked = process.argv.slice(2);

await withRecorder(async (record) => {
  for (const name of asked.length > 0 ? asked : all) {
    const steps: (string | ScriptStep)[] = parse(readFileSync(new URL(`scripts/${name}.yaml`, TESTS), 'utf8'), {
      merge: true,
      maxAliasCount: -1,
    });
    const script = steps.map((step) => (typeof step === 'string' ? { kubectl: step } : step));
    const transcripts = await record(`${name}-${Date.now().toString(36).slice(-4)}`, script);
    writeFileSync(new URL(`recordings/${name}.json.gz`, TESTS), gzipSync(JSON.stringify(transcripts), { level: 9 }));
    console.log(`${name}: ${transcripts.length} commands`);
  }
});
