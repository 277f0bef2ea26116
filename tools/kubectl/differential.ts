// Random commands about one object, run by real kubectl. kuberace's must send and print the same, given the same answers.
import type { Json, JsonObject } from '../../src/json/json.ts';
import { joinWords } from '../../src/client/kubectl/words.ts';
import { formatFieldPath } from '../../src/json/field-path.ts';
import { printJson, readJson } from '../../src/json/text.ts';
import { inParallel } from '../conformance/parallel.ts';
import { type Dice, diceFor } from '../differential/dice.ts';
import { branchOf, edited, editOf } from '../differential/mutate.ts';
import { sampleOf, type Subject, SUBJECTS, WIDGET_DEFINITION } from '../differential/subjects.ts';
import { definitionsIn, differenceFrom } from './compare.ts';
import { withRecorder } from './record.ts';
import type { ScriptStep, Typed } from './transcript.ts';

const LENGTH = 10;
const AT_ONCE = 2;

/** The samples' custom resources are in a group that is named after a namespace. Here all share one. */
const inOneGroup = (value: JsonObject) => readJson(printJson(value).replaceAll('${ns}', 'kubectl')) as JsonObject;

interface Turn {
  readonly dice: Dice;
  readonly subject: Subject;
  /** Such as `deployments.v1.apps/a`. */
  readonly target: string;
  /** The manifest as it was last given. */
  manifest: JsonObject;
}

const maybe = (dice: Dice, ...flags: string[]) => flags.filter(() => dice.chance(15));
const command = (...words: string[]): Typed => ({ kubectl: joinWords(words) });
const anEdit = ({ dice, subject, manifest }: Turn) =>
  editOf(dice, subject.schema, manifest, inOneGroup(sampleOf(dice, subject, 'a')));

function withInput(turn: Turn, ...words: string[]): Typed {
  const { dice, subject } = turn;
  if (dice.chance(25)) turn.manifest = inOneGroup(sampleOf(dice, subject, 'a'));
  const body = dice.chance(70) ? edited(turn.manifest, anEdit(turn)) : turn.manifest;
  return { ...command(...words, '-f', '-', ...maybe(dice, '--dry-run=server', '-oyaml')), body };
}

/** An edit of a field that the live object may lack is made to its labels instead. */
function edit(turn: Turn): Typed {
  const { place, value = null } = anEdit(turn);
  const isSafe = place.every((key) => typeof key === 'string') && place.length <= 2;
  const set: Record<string, Json> = isSafe
    ? { [formatFieldPath(place)]: value }
    : { 'metadata.labels.edited': turn.dice.pick(['a', 'b']) };
  return { ...command('edit', turn.target), set };
}

const marks =
  (verb: string) =>
  ({ dice, target }: Turn) =>
    command(
      verb,
      target,
      dice.pick(['app=web', 'app=db', 'app-', 'a=1', 'a-', 'note=b']),
      ...maybe(dice, '--overwrite', 'b=2', '--dry-run=client'),
    );

type Maker = (turn: Turn) => Typed;

const FOR_ALL: readonly (readonly [weight: number, make: Maker])[] = [
  [10, (turn) => withInput(turn, 'apply')],
  [1, (turn) => ({ ...command('apply', '-f', '-', '--dry-run=client'), body: turn.manifest })],
  [
    3,
    (turn) => withInput(turn, 'apply', '--server-side', ...maybe(turn.dice, '--force-conflicts', '--field-manager=ci')),
  ],
  [2, (turn) => withInput(turn, 'replace', ...maybe(turn.dice, '--save-config'))],
  [1, (turn) => withInput(turn, 'create', ...maybe(turn.dice, '--save-config'))],
  [3, edit],
  [
    2,
    (turn) =>
      command(
        'patch',
        turn.target,
        `--type=${turn.dice.pick(['merge', 'strategic'])}`,
        '-p',
        printJson(branchOf(turn.manifest, anEdit(turn))),
      ),
  ],
  [2, marks('label')],
  [1, marks('annotate')],
  [
    3,
    ({ dice, target }) =>
      command(
        'get',
        dice.pick([target, target.replace(/\/.*/, '')]),
        dice.pick(['-oyaml', '-ojson', '-owide', '-oname', '--show-labels', '-ojsonpath={.metadata}']),
      ),
  ],
  [
    1,
    ({ dice, target }) =>
      command('delete', target, '--wait=false', ...maybe(dice, '--cascade=foreground', '--now', '--ignore-not-found')),
  ],
];

const FOR_WORKLOADS: readonly (readonly [weight: number, make: Maker])[] = [
  [2, ({ dice, target }) => command('set', 'image', target, dice.pick(['*=a:1', '*=a:2', 'app=b', 'web=c']))],
  [
    2,
    ({ dice, target }) =>
      command('set', 'env', target, dice.pick(['A=1', 'A=2', 'B=', 'A-']), ...maybe(dice, '--list', 'C=3')),
  ],
  [
    2,
    ({ dice, target }) =>
      command('scale', target, `--replicas=${dice.below(3)}`, ...maybe(dice, `--current-replicas=${dice.below(3)}`)),
  ],
  [
    1,
    ({ dice, target }) =>
      command(
        'expose',
        target,
        ...maybe(dice, '--port=80', '--target-port=8080', '--type=NodePort', '--dry-run=server'),
      ),
  ],
  [2, ({ dice, target }) => command('rollout', dice.pick(['pause', 'resume', 'restart', 'history', 'undo']), target)],
];

function scriptFor(seed: number): ScriptStep[] {
  const dice = diceFor(seed);
  const subjects = SUBJECTS.filter(({ namespaced }) => namespaced);
  const isWorkload = ({ kind }: Subject) =>
    /^(Deployment|StatefulSet|DaemonSet|ReplicaSet|Job|CronJob|Pod)$/.test(kind);
  const subject = dice.pick(dice.chance(50) ? subjects.filter(isWorkload) : subjects);
  const manifest = inOneGroup(sampleOf(dice, subject, 'a'));
  const [version, group] = printJson(manifest.apiVersion).slice(1, -1).split('/').reverse();
  const type = subject.collection.slice(subject.collection.lastIndexOf('/') + 1);
  const turn: Turn = { dice, subject, manifest, target: `${group ? `${type}.${version}.${group}` : type}/a` };
  const next = () => dice.weighted(isWorkload(subject) ? [...FOR_ALL, ...FOR_WORKLOADS] : FOR_ALL)(turn);
  const rival = () =>
    dice.pick([marks('label')(turn), command('delete', turn.target, '--wait=false'), withInput(turn, 'apply')]);
  const first = { ...command(dice.pick(['apply', 'apply', 'create']), '-f', '-'), body: manifest };
  return [
    first,
    ...Array.from({ length: LENGTH - 1 }, () => ({
      ...next(),
      before: dice.chance(15) ? { [2 + dice.below(2)]: rival() } : undefined,
    })),
  ];
}

/** Gives the exit code. */
export const compareCommands = (firstSeed: number, sequences: number) =>
  withRecorder(async (record) => {
    const prefix = `kubectl-${Date.now().toString(36)}`;
    const definition = { kubectl: 'apply -f -', body: inOneGroup(WIDGET_DEFINITION), setup: true };
    const definitions = definitionsIn(
      await record(prefix, [definition, { kubectl: 'wait -f - --for=condition=Established', body: definition.body }]),
    );
    const seeds = Array.from({ length: sequences }, (_, index) => firstSeed + index);
    let [commands, differing] = [0, 0];
    async function tryOne(seed: number): Promise<void> {
      for (const transcript of await record(`${prefix}-${seed}`, scriptFor(seed))) {
        const difference = differenceFrom(transcript, definitions);
        commands++;
        if (difference === undefined) continue;
        differing++;
        console.log(`\nseed ${seed}: kubectl ${transcript.kubectl}\n${difference}`);
      }
    }
    await inParallel(seeds, tryOne, AT_ONCE);
    console.log(`\nseeds ${seeds[0]} to ${seeds.at(-1)}: ${commands - differing}/${commands} commands agree`);
    return differing > 0 ? 1 : 0;
  });
