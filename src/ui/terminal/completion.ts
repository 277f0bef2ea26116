// What could follow on a command line: a command, a flag, a kind, or the name of an object that exists.
import { type ClusterState, listResources, listStored, refOf } from '../../apiserver/index.ts';
import { FORMATS } from '../../client/kubectl/print/objects.ts';
import { flagsOf, splitName, SUBCOMMANDS, wordsAfter } from '../../client/kubectl/subcommands.ts';
import { findNamed } from '../../client/target.ts';
import { PATCH_TYPES } from '../../client/verbs.ts';
import { own } from '../../json/json.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';

export interface Completion {
  /** Where the word that is being typed starts. */
  readonly start: number;
  /** Whole words that it could become. */
  readonly choices: readonly string[];
}

/** Offered before all the others. */
const COMMON_KINDS = ['deployments', 'pods', 'services', 'configmaps', 'secrets', 'replicasets', 'nodes', 'namespaces'];

/** The commands whose operands are names of one kind, with no kind before them. */
const IMPLIED_KINDS: Readonly<Record<string, string>> = {
  logs: 'pods',
  drain: 'nodes',
  cordon: 'nodes',
  uncordon: 'nodes',
};

function objectsOf(cluster: ClusterState, kind: string, namespace: string) {
  const resource = findNamed(listResources(cluster), kind);
  const ref = resource && refOf(resource, namespace, '');
  return ref ? listStored(cluster, ref.group, ref.resource, ref.namespace).map(({ object }) => object) : [];
}

const namesOf = (cluster: ClusterState, kind: string, namespace: string) =>
  objectsOf(cluster, kind, namespace).map(({ metadata }) => metadata.name ?? '');

function kindsIn(cluster: ClusterState): string[] {
  const listable = listResources(cluster).filter(({ info }) => info.verbs.includes('list'));
  return [...new Set([...COMMON_KINDS, ...listable.map(({ info }) => info.name).sort()])];
}

function valuesOf(cluster: ClusterState, command: string, flag: string): readonly string[] {
  if (flag === 'namespace') return namesOf(cluster, 'namespaces', '');
  if (flag === 'output') return own(SUBCOMMANDS, command)?.formats ?? FORMATS;
  if (flag === 'type') return command === 'patch' ? PATCH_TYPES : ['ClusterIP', 'NodePort', 'LoadBalancer'];
  return (
    own({ 'dry-run': ['client', 'server'], filename: ['-'], cascade: ['background', 'foreground', 'orphan'] }, flag) ??
    []
  );
}

/** `nginx=`, for each container of the workload that `set image` has been given. */
function containersOf(cluster: ClusterState, [kind = '', name]: readonly string[], namespace: string): string[] {
  const { spec } = objectIn(objectsOf(cluster, kind, namespace).find(({ metadata }) => metadata.name === name));
  const { containers } = objectIn(objectIn(objectIn(spec).template).spec ?? spec);
  return itemsIn(containers).map((container) => `${textIn(container.name)}=`);
}

function operandChoices(
  cluster: ClusterState,
  command: string,
  operands: readonly string[],
  typed: string,
  namespace: string,
) {
  const [kind, slash] = typed.split('/');
  if (kind && slash !== undefined) return namesOf(cluster, kind, namespace).map((name) => `${kind}/${name}`);
  const implied = own(IMPLIED_KINDS, command);
  if (implied) return operands.length === 0 ? namesOf(cluster, implied, namespace) : [];
  if (/^(create|run|apply|replace|auth)/.test(command)) return [];
  const parts = operands.flatMap((operand) => operand.split('/'));
  if (parts.length === 0) return kindsIn(cluster);
  if (parts.length === 1) return namesOf(cluster, parts[0] ?? '', namespace);
  return command === 'set image' ? containersOf(cluster, parts, namespace) : [];
}

function choicesAfter(cluster: ClusterState, before: readonly string[], typed: string): readonly string[] {
  const { name: command, rest, unknown } = splitName(before);
  if (unknown !== undefined) return [];
  const flags = Object.entries(flagsOf(command));
  const flagIn = (word = '') => flags.find(([name, { short }]) => word === `--${name}` || word === `-${short}`);
  const takesValue = (word?: string) => !!flagIn(word) && flagIn(word)?.[1].bare === undefined;
  if (takesValue(rest.at(-1))) return valuesOf(cluster, command, flagIn(rest.at(-1))?.[0] ?? '');
  if (typed.startsWith('-')) {
    const [written = '', value] = typed.split('=');
    if (value === undefined) return flags.map(([name]) => `--${name}`).sort();
    return valuesOf(cluster, command, flagIn(written)?.[0] ?? '').map((each) => `${written}=${each}`);
  }
  const operands = rest.filter((word, at) => !word.startsWith('-') && !takesValue(rest[at - 1]));
  if (operands.length === 0 && wordsAfter(command).length > 0) return wordsAfter(command);
  const namespace = /(?:^| )(?:-n|--namespace)[ =]?(\S+)/.exec(rest.join(' '))?.[1] ?? 'default';
  return operandChoices(cluster, command, operands, typed, namespace);
}

/** `text` is the line up to the cursor. */
export function complete(text: string, cluster: ClusterState): Completion {
  const words = text.trimStart().split(/\s+/);
  const typed = words.pop() ?? '';
  const before = words[0] === 'k' ? words.slice(1) : words;
  const all = [...(words.length === 0 ? ['kubectl'] : []), ...choicesAfter(cluster, before, typed)];
  return {
    start: text.length - typed.length,
    choices: all.filter((choice) => choice.startsWith(typed) && choice !== typed),
  };
}

/** What all of the choices start with. A whole word is followed by a space, unless a value is to follow it. */
export function sharedStart([first = '', ...others]: readonly string[]): string {
  if (others.length === 0) return first.endsWith('=') ? first : `${first} `;
  let length = 0;
  while (length < first.length && others.every((other) => other[length] === first[length])) length++;
  return first.slice(0, length);
}
