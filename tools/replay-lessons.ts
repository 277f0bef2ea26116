// Sends each lesson's runs, challenge and solution to the real server that tools/real-apiserver started.
import { readdirSync, readFileSync } from 'node:fs';
import { ReplayError } from '../src/replay/error.ts';
import { planReplay } from '../src/replay/plan.ts';
import { replayText } from '../src/replay/replay-text.ts';
import { agrees, replayScenario } from '../src/replay/replay.ts';
import type { Scenario } from '../src/scenario/index.ts';
import { parseLesson } from '../src/scenario/lesson/index.ts';

const FOLDER = 'src/lessons';
const { KUBECONFIG: kubeconfig, APISERVER_URL } = process.env;
if (!kubeconfig || !APISERVER_URL) throw new Error('Run this as `npm run replay-lessons`, which starts the server.');

function whyNot(scenario: Scenario): string | undefined {
  try {
    planReplay(scenario);
    return undefined;
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    return error.message.split('\n')[1]?.replace(/^\W+/, '').slice(0, 100);
  }
}

const tally = { agree: 0, differ: 0, 'cannot be repeated': 0 };
for (const file of readdirSync(FOLDER)
  .filter((name) => name.endsWith('.yaml'))
  .sort()) {
  const { runs, challenge } = parseLesson(readFileSync(`${FOLDER}/${file}`, 'utf8'));
  const extras = challenge && [
    { title: 'the challenge', scenario: challenge.scenario },
    { title: 'the solution', scenario: challenge.solution.scenario },
  ];
  for (const { title, scenario } of [...runs, ...(extras ?? [])]) {
    const reason = whyNot(scenario);
    const replay = reason ? undefined : await replayScenario(scenario, { kubeconfig, allowOutside: true });
    const isSame = replay && replay.comparisons.every(agrees) && !replay.stopped && replay.leftovers.length === 0;
    const verdict = replay ? (isSame ? 'agree' : 'differ') : 'cannot be repeated';
    tally[verdict]++;
    console.log(`${file}, ${title}: ${reason ?? verdict}`);
    if (replay && !isSame) console.log(replayText(replay));
  }
}
console.log(tally);
process.exitCode = tally.differ > 0 ? 1 : 0;
