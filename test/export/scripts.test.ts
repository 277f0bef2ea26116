// Exported scripts are run, where their programs are on PATH.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { scriptOf } from '../../src/scenario/export/script.ts';
import { shellScript } from '../../src/scenario/export/shell.ts';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { answers } from '../scenario/support.ts';
import { scratch } from '../support/cli.ts';
import { testServer } from '../support/hosts.ts';
import { optionalProgram } from '../support/programs.ts';

const scenario = parseScenario(readFileSync('test/export/hostile.yaml', 'utf8'));

describe.for(['curl', 'kubectl'])('a %s script', (tool) => {
  test.runIf(optionalProgram(tool) && optionalProgram('jq'))(
    'repeats the run with its text as data, and stops on a second go',
    async () => {
      const { cluster, url, kubeconfig } = await testServer();
      const cwd = scratch({ kubeconfig, 'run.sh': shellScript(scriptOf(scenario, undefined), tool) });
      const env = { PATH: process.env.PATH, HOME: cwd, KUBECONFIG: 'kubeconfig', SERVER: url };
      const run = () => promisify(execFile)('sh', ['run.sh'], { cwd, env });

      const { stdout } = await run();
      expect(stdout.match(/^bob \w+ .*: (409|refused)$/gm)).toHaveLength(3);
      const { data } = await cluster.get('cm/notes', { namespace: 'shop' });
      expect(Object.entries(data)).toEqual([
        ['__proto__', 'kept'],
        ['first', scenario.given[0].data.first],
        ['second', '@/etc/hostname $HOME \\n'],
        ['third', "'"],
      ]);
      expect(readdirSync(cwd)).not.toContain('pwned');
      await expect(run()).rejects.toMatchObject({ code: 2, stdout: expect.not.stringContaining('bob') });
    },
  );
});

test("a run on the unlocked server is exported with today's answers, and says so", () => {
  const unlocked = parseScenario(readFileSync('src/lessons/01-parallel-patches.yaml', 'utf8'));
  expect(answers(runScenario(unlocked).trace)).toEqual(['alice patch 200', 'bob patch 409']);
  const { calls, notes } = scriptOf(unlocked, undefined);
  expect([calls.map(({ status }) => status), notes]).toEqual([[200, 200], [expect.stringContaining('No real server')]]);
});
