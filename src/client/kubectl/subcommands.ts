// Every command, by the words that name it, and the reading of a command line.
import { own } from '../../json/json.ts';
import { StepError } from '../../text/error.ts';
import { suggest } from '../../text/suggest.ts';
import { Flags, type FlagTable, GLOBAL_FLAGS } from './base/flags.ts';
import { splitPair } from './base/selection.ts';
import type { Subcommand } from './base/session.ts';
import { apply } from './commands/apply.ts';
import { canI, whoAmI } from './commands/can-i.ts';
import { createIngress, createService } from './commands/create-network.ts';
import { createBinding, createRole, createServiceAccount } from './commands/create-rbac.ts';
import { createCronJob, createDeployment, createJob, run } from './commands/create-workloads.ts';
import {
  create,
  createBudget,
  createConfigMap,
  createNamespace,
  createPriorityClass,
  createQuota,
  createSecret,
} from './commands/create.ts';
import { remove } from './commands/delete.ts';
import { describe } from './commands/describe.ts';
import { cordoning, drain } from './commands/drain.ts';
import { edit } from './commands/edit.ts';
import { autoscale, expose } from './commands/expose.ts';
import { get } from './commands/get.ts';
import { annotate, label } from './commands/label.ts';
import { logs } from './commands/logs.ts';
import { patch } from './commands/patch.ts';
import { replace } from './commands/replace.ts';
import { rolloutHistory, rolloutUndo } from './commands/rollout-history.ts';
import { rolloutStatus } from './commands/rollout-status.ts';
import { rolloutPause, rolloutRestart, rolloutResume } from './commands/rollout.ts';
import { scale } from './commands/scale.ts';
import { setEnv, setImage, setResources } from './commands/set.ts';
import { taint } from './commands/taint.ts';
import { wait } from './commands/wait.ts';
import { FORMATS } from './print/objects.ts';

export const SUBCOMMANDS: Readonly<Record<string, Subcommand>> = {
  annotate,
  apply,
  'auth can-i': canI,
  'auth whoami': whoAmI,
  autoscale,
  cordon: cordoning('cordon'),
  create,
  'create clusterrole': createRole('clusterrole'),
  'create clusterrolebinding': createBinding('clusterrolebinding'),
  'create configmap': createConfigMap,
  'create cronjob': createCronJob,
  'create deployment': createDeployment,
  'create ingress': createIngress,
  'create job': createJob,
  'create namespace': createNamespace,
  'create poddisruptionbudget': createBudget,
  'create priorityclass': createPriorityClass,
  'create quota': createQuota,
  'create role': createRole('role'),
  'create rolebinding': createBinding('rolebinding'),
  'create secret generic': createSecret,
  'create service clusterip': createService('ClusterIP'),
  'create service externalname': createService('ExternalName'),
  'create service loadbalancer': createService('LoadBalancer'),
  'create service nodeport': createService('NodePort'),
  'create serviceaccount': createServiceAccount,
  delete: remove,
  describe,
  drain,
  edit,
  expose,
  get,
  label,
  logs,
  patch,
  replace,
  'rollout history': rolloutHistory,
  'rollout pause': rolloutPause,
  'rollout restart': rolloutRestart,
  'rollout resume': rolloutResume,
  'rollout status': rolloutStatus,
  'rollout undo': rolloutUndo,
  run,
  scale,
  'set env': setEnv,
  'set image': setImage,
  'set resources': setResources,
  taint,
  uncordon: cordoning('uncordon'),
  wait,
};

const ALIASES: Readonly<Record<string, string>> = {
  'create cj': 'create cronjob',
  'create cm': 'create configmap',
  'create deploy': 'create deployment',
  'create ing': 'create ingress',
  'create ns': 'create namespace',
  'create pc': 'create priorityclass',
  'create pdb': 'create poddisruptionbudget',
  'create resourcequota': 'create quota',
  'create sa': 'create serviceaccount',
  'create svc': 'create service',
};

/** The words that can follow the start of a command's name. */
export function wordsAfter(name: string): string[] {
  const start = name && `${name} `;
  const longer = Object.keys(SUBCOMMANDS).filter((each) => each.startsWith(start));
  return [...new Set(longer.map((each) => each.slice(start.length).replace(/ .*/, '')))];
}

export const flagsOf = (name: string): FlagTable => ({ ...GLOBAL_FLAGS, ...own(SUBCOMMANDS, name)?.flags });

/** Takes the command's name out of its words, as far as it is known. Global flags may come before it and within it. */
export function splitName(words: readonly string[]): { name: string; rest: string[]; unknown?: string } {
  let name = '';
  const rest = [...words];
  for (let at = 0; at < rest.length && wordsAfter(name).length > 0;) {
    const word = rest[at] ?? '';
    if (word.startsWith('-')) {
      if (!/^(-n|--namespace|--as)/.test(word)) break;
      at += /^(-n|--[\w-]+)$/.test(word) ? 2 : 1;
      continue;
    }
    if (!name && word === 'kubectl') rest.splice(at, 1);
    else {
      const written = `${name} ${word}`.trim();
      const longer = own(ALIASES, written) ?? written;
      if (!own(SUBCOMMANDS, longer) && wordsAfter(longer).length === 0) return { name, rest, unknown: word };
      name = longer;
      rest.splice(at, 1);
    }
  }
  return { name, rest };
}

export interface CommandLine {
  /** Such as `rollout status`. */
  readonly name: string;
  readonly subcommand: Subcommand;
  readonly flags: Flags;
}

/** Throws a `StepError` that names a command, a flag or a value which kuberace does not support. */
export function readCommandLine(words: readonly string[]): CommandLine {
  const { name, rest, unknown } = splitName(words);
  const [subcommand, choices] = [own(SUBCOMMANDS, name), wordsAfter(name)];
  const start = `kubectl ${name}`.trim();
  if (unknown !== undefined)
    throw new StepError(`\`${start} ${unknown}\` is not supported here. ${suggest(unknown, choices)}`.trim());
  if (!subcommand) {
    // This names a flag that stands where the command should.
    new Flags(name, GLOBAL_FLAGS, rest);
    throw new StepError(`\`${start}\` needs a command. The choices are ${choices.join(', ')}.`);
  }
  const flags = new Flags(name, flagsOf(name), rest);
  const file = flags.all('filename').find((each) => each !== '-');
  if (file !== undefined)
    throw new StepError(
      `There are no files here, so \`-f ${file}\` cannot be read. Write \`-f -\` and give the manifest as its input`,
    );
  const [[format], formats] = [splitPair(flags.text('output') ?? ''), subcommand.formats ?? FORMATS];
  if (format && !formats.includes(format))
    throw new StepError(`\`${start}\` does not support \`-o ${format}\` here. The choices are ${formats.join(', ')}.`);
  return { name, subcommand, flags };
}
