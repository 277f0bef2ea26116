// What a command prints for an object: a line that says what was done to it, or what `--output` asks for.
import { type KubeObject, splitApiVersion } from '../../../apiserver/index.ts';
import type { JsonObject } from '../../../json/json.ts';
import { withMetadata } from '../base/manifests.ts';
import { marshalSorted } from '../base/marshal.ts';
import { splitPair } from '../base/selection.ts';
import type { Session } from '../base/session.ts';
import { customColumnsText, jsonPathText } from './templates.ts';
import { toYaml } from './yaml.ts';

export const FORMATS = ['name', 'json', 'yaml', 'jsonpath'];

export const formatOf = ({ flags }: Session) => splitPair(flags.text('output') ?? '');

/** Such as `deployment.apps/web`. */
export function nameOf({ apiVersion, kind, metadata }: KubeObject): string {
  const { group } = splitApiVersion(apiVersion);
  return `${kind.toLowerCase()}${group && `.${group}`}/${metadata.name ?? '<unknown>'}`;
}

export const dryRunNote = ({ dryRun }: Session) =>
  dryRun === 'client' ? ' (dry run)' : dryRun === 'server' ? ' (server dry run)' : '';

export function withoutOwners(session: Session, object: KubeObject): KubeObject {
  const hides = formatOf(session)[0] !== 'jsonpath' && !session.flags.isOn('show-managed-fields');
  return hides ? withMetadata(object, { managedFields: undefined }) : object;
}

function printValue(session: Session, value: JsonObject): void {
  const [format, template = ''] = formatOf(session);
  if (format === 'custom-columns')
    return session.write(customColumnsText(template, [value], session.printed.length === 0));
  if (format === 'jsonpath') return session.write(jsonPathText(template, value));
  if (format === 'yaml' && session.shown.length > 0) session.say('---');
  session.write(format === 'yaml' ? toYaml(value) : `${marshalSorted(value, '    ')}\n`);
  session.shown.push(value);
}

/** `done` is what follows the name, such as `created`. */
export function printObject(session: Session, object: KubeObject, done: string): void {
  const [format] = formatOf(session);
  if (format === '') session.say(`${nameOf(object)} ${done}`);
  else if (format === 'name') session.say(nameOf(object));
  else printValue(session, withoutOwners(session, object));
}

/** As `printObject`, and it says so if the write was only a dry run. */
export const printWritten = (session: Session, object: KubeObject, done: string) =>
  printObject(session, object, done + dryRunNote(session));

export function printList(session: Session, objects: readonly KubeObject[], metadata: JsonObject): void {
  if (formatOf(session)[0] === 'name') return objects.forEach((object) => session.say(nameOf(object)));
  const items = objects.map((object) => withoutOwners(session, object));
  printValue(session, { apiVersion: 'v1', kind: 'List', metadata, items });
}

export function sayNoneFound(session: Session, isNamespaced: boolean): void {
  const isScoped = isNamespaced && !session.flags.isOn('all-namespaces');
  session.complain(isScoped ? `No resources found in ${session.namespace} namespace.` : 'No resources found');
}
