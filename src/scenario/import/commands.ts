// Pasted commands as steps. Nothing is run, and no host or credential is kept.
import type { ClusterState } from '../../apiserver/index.ts';
import { ScenarioError } from '../../text/error.ts';
import { curlStep } from './curl-steps.ts';
import { importEach, type Imported } from './imported.ts';
import { importKubectlLog, isKubectlLog } from './kubectl-log.ts';
import { kubectlStep } from './kubectl-step.ts';
import { type Command, commandsIn } from './shell.ts';

/** Takes a command whose words are the program's arguments. Throws a `ScenarioError` to refuse that one command. */
type Reader = (command: Command, cluster: ClusterState) => Imported;

const READERS = new Map<string, Reader>([
  ['curl', curlStep],
  ['kubectl', (command) => kubectlStep(command)],
]);

const programOf = (word = '') => word.replace(/^.*[/\\]|\.exe$/g, '');

/** The reader and its arguments. In `kubectl exec pod -- curl …` it is curl that sends the request that is meant. */
function readerOf(command: Command): { read: Reader; command: Command } | undefined {
  const { words } = command;
  const start = words.includes('exec')
    ? Math.max(
        words.findIndex((word) => programOf(word) === 'curl'),
        0,
      )
    : 0;
  const read = READERS.get(programOf(words[start]));
  return read && { read, command: { ...command, words: words.slice(start + 1) } };
}

/** A manifest may mention a program, and a command may hold a manifest, so the first line decides. */
export function isScript(text: string): boolean {
  const first = text.split('\n').find((line) => !/^\s*(#|$)/.test(line)) ?? '';
  const namesProgram = [...READERS.keys()].some((program) => new RegExp(`\\b${program}\\b`).test(text));
  return isKubectlLog(text) || (namesProgram && !/^\s*([-[{]|["']?\w+["']?:(\s|$))/.test(first));
}

export function importCommands(script: string, cluster: ClusterState): Imported {
  if (isKubectlLog(script)) return importKubectlLog(script, cluster);
  const all = commandsIn(script);
  const known = all.flatMap((command) => readerOf(command) ?? []);
  const programs = [...READERS.keys()];
  if (known.length === 0) throw new ScenarioError(`There is no ${programs.join(' or ')} command in this text.`);
  const { steps, notes } = importEach(known, cluster, ({ read, command }, latest) => read(command, latest));
  const conditional = known.find(({ command }) => command.isConditional)?.command;
  const wrapped = all.find(
    (command) => !readerOf(command) && command.words.some((word) => programs.includes(programOf(word))),
  );
  const more = [
    conditional && `Line ${conditional.line} is in a loop, a branch or a function. Its step is sent once.`,
    wrapped && `Line ${wrapped.line} was left out: it runs ${wrapped.words[0]}.`,
  ];
  return { steps, notes: [...notes, ...more.flatMap((note) => note || [])] };
}
