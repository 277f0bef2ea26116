// A pasted kubectl command as a step that says the same.
import { parseYamlDocuments, YamlSyntaxError } from '../../apiserver/index.ts';
import { readCommandLine } from '../../client/kubectl/subcommands.ts';
import { joinWords } from '../../client/kubectl/words.ts';
import { isObject, type Json } from '../../json/json.ts';
import { ScenarioError, StepError } from '../../text/error.ts';
import { listed } from '../../text/wording.ts';
import { errorAt, type Imported, literal } from './imported.ts';
import { type Command, requireResolved } from './shell.ts';

/** These say which cluster to use and as whom, or how much to log. */
const CONNECTION_FLAG =
  /^(--(?:kubeconfig|context|cluster|server|token|user|username|password|certificate-authority|client-certificate|client-key|request-timeout|v)|-[sv])(=|$)/;

function withoutConnection(words: readonly string[]): { kept: string[]; dropped: string[] } {
  const [kept, dropped]: [string[], string[]] = [[], []];
  // A binding's `--user` is its subject.
  const isBinding = words.some((word) => word.endsWith('rolebinding'));
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '--') return { kept: [...kept, ...words.slice(at)], dropped };
    const [, flag, hasValue] =
      CONNECTION_FLAG.exec(word) ?? /^(--insecure-skip-tls-verify|-v(?=\d))(.|$)/.exec(`${word}=`) ?? [];
    if (!flag || (flag === '--user' && isBinding)) kept.push(word);
    else {
      dropped.push(flag);
      if (!hasValue) at++;
    }
  }
  return { kept, dropped };
}

/** One object, or a list of them, so that a scenario holds manifests as YAML and not as text. */
export function bodyOfManifests(text: string): Json {
  let documents: Json[];
  try {
    documents = parseYamlDocuments(text);
  } catch (error) {
    if (!(error instanceof YamlSyntaxError)) throw error;
    throw new ScenarioError(`The manifest is not valid YAML: ${error.message.replace(/^yaml: /, '')}.`);
  }
  if (documents.length === 0 || !documents.every(isObject))
    throw new ScenarioError('There is no Kubernetes object in the manifest.');
  return documents.length === 1 ? (documents[0] ?? null) : documents;
}

/** Throws a `ScenarioError` that names what is not supported. With `mayLackInput`, `-f -` may have no input yet. */
export function kubectlStep(command: Command, mayLackInput = false): Imported {
  const { line, input, pipedFrom } = command;
  const { kept: words, dropped } = withoutConnection(command.words);
  for (const word of words) requireResolved(word, command, 'The command');
  const notes =
    dropped.length > 0 ? [`Left out, since there is one cluster here: ${listed([...new Set(dropped)])}.`] : [];
  try {
    const readsInput = readCommandLine(words).flags.has('filename');
    const step = literal({ kubectl: joinWords(words) });
    if (!readsInput || (input === undefined && !pipedFrom && mayLackInput)) return { steps: [step], notes };
    if (input === undefined && /^(k|kubectl)$/.test(pipedFrom ?? ''))
      return { steps: [{ ...step, body: '${{ stdout }}' }], notes };
    if (input === undefined) throw errorAt(line, '`-f -` needs the manifest with it, in a here-document.');
    requireResolved(input, command, 'The manifest');
    return { steps: [{ ...step, ...literal({ body: bodyOfManifests(input) }) }], notes };
  } catch (error) {
    if (error instanceof ScenarioError) throw errorAt(line, error.reason);
    throw error instanceof StepError ? errorAt(line, error.message.replace(/(?<![.?])$/, '.')) : error;
  }
}
