// Runs one order of programs: `--before`, the race with the scenario's own clients, its checks, and `--after`.
import { startHost } from '../../hosts/cluster/start.ts';
import type { Scenario } from '../../scenario/format/scenario.ts';
import { startCluster } from '../../scenario/format/start-cluster.ts';
import { answering } from '../../scenario/webhooks/calling.ts';
import { formatDuration, listed } from '../../text/wording.ts';
import { Execution, type ExecutionEnding, type ExecutionSettings } from '../execution/execution.ts';
import type { Choose } from '../search/scheduler.ts';
import type { CommandOutput } from './command.ts';
import { type Program, ProgramClients, type Timing } from './program-clients.ts';
import { ScriptedClients } from './scripted-clients.ts';

export interface ProgramRace extends ExecutionSettings, Timing {
  readonly scenario: Scenario;
  readonly programs: readonly Program[];
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export interface ProgramEnding extends ExecutionEnding {
  readonly outputs: readonly CommandOutput[];
}

/** There is nothing to search. */
export class BeforeFailed extends Error {
  readonly output: CommandOutput;

  constructor(output: CommandOutput) {
    super('--before failed');
    this.output = output;
  }
}

/** Gives the output of the first that fails. The controllers run freely meanwhile. */
async function runInTurn(name: string, commands: readonly string[], { host }: Execution, programs: ProgramClients) {
  const { controllers } = host;
  controllers.isPaused = false;
  controllers.wake();
  try {
    for (const command of commands)
      if (!(await programs.runAlone(name, command))) return programs.commands.at(-1)!.result;
    return undefined;
  } finally {
    controllers.isPaused = true;
  }
}

/** Says whether a program that was still going has moved again, or ended. */
async function waitForStragglers(execution: Execution, programs: ProgramClients, timeout: number): Promise<boolean> {
  const { unfinished } = programs;
  if (unfinished.length === 0) return false;
  for (const deadline = Date.now() + timeout; Date.now() < deadline;) {
    await execution.host.lifetime.sleep(10);
    if (programs.unfinished.length < unfinished.length || execution.steps.length > 0) return true;
  }
  const message = `${listed(unfinished)} hangs: nobody else can move, and it has not ended after ${formatDuration(timeout)}.`;
  execution.fail({ kind: 'hang', message, origin: 'hang', isSlow: true });
  return false;
}

async function race(execution: Execution, programs: ProgramClients, setting: ProgramRace): Promise<void> {
  await programs.warmUp(setting.programs.filter(({ isBackground }) => isBackground));
  for (const program of setting.programs) if (!program.isBackground) await programs.start(program);
  const scripted = new ScriptedClients(execution, setting.scenario);
  execution.participants.push(programs, scripted);
  async function untilQuiet(): Promise<void> {
    await programs.untilQuiet();
    scripted.catchUp();
  }
  await untilQuiet();
  while (!execution.failure) {
    const { steps } = execution;
    if (steps.length > 0) await execution.advance(steps, untilQuiet);
    else if (await waitForStragglers(execution, programs, setting.timeout)) await untilQuiet();
    else break;
  }
  for (const { name, result } of programs.exited) {
    if (result.exitCode === 0) execution.doubts.add(`${name} was to run in the background, but it ended.`);
    else execution.fail({ kind: 'assertion', message: `${name} crashes.`, origin: `${name} crashes` });
  }
  if (!execution.failure) scripted.conclude();
}

/** `folder` takes the programs' kubeconfigs. No process is left when this ends. */
export async function runPrograms(setting: ProgramRace, folder: string, choose: Choose): Promise<ProgramEnding> {
  const { scenario } = setting;
  const { workloads, controllers } = scenario.server;
  const host = startHost(workloads ? { workloads } : { controllers }, { startFrom: startCluster(scenario) });
  const execution = new Execution(host, setting, choose);
  const onMistake = ({ message }: Error) => void execution.doubts.add(message);
  host.engine.webhooks.reach = async (callOut) =>
    answering(scenario.webhooks, host.engine.cluster, { onMistake })(callOut);
  const programs = new ProgramClients(execution, setting, folder);
  try {
    const failedBefore = await runInTurn('before', setting.before, execution, programs);
    if (failedBefore) throw new BeforeFailed(failedBefore);
    await execution.bringToRest();
    await race(execution, programs, setting);
    await programs.killAll();
    const failedAfter = !execution.failure && (await runInTurn('after', setting.after, execution, programs));
    if (failedAfter) {
      const message = `--after fails: ${failedAfter.command}`;
      execution.fail({ kind: 'assertion', message, origin: message });
    }
  } finally {
    await programs.killAll();
    host.lifetime.end();
  }
  return { ...execution.end(), outputs: programs.commands.map(({ result }) => result) };
}
