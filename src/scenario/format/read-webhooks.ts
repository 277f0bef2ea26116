// `webhooks`, and the configurations among the starting objects that it leaves without effect.
import { OPERATIONS } from '../../client/webhook-configuration.ts';
import { dnsSubdomain } from '../../go/names.ts';
import { parseFieldPath } from '../../json/field-path.ts';
import type { JsonObject } from '../../json/json.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';
import { printJson } from '../../json/text.ts';
import { LIMITS } from '../../text/limits.ts';
import { suggest } from '../../text/suggest.ts';
import { type DeclaredWebhook, isMutating } from '../webhooks/declared.ts';
import { WEBHOOK_KEYS } from './json-schema.ts';
import { Place } from './place.ts';
import type { TargetCheck } from './read-clients.ts';
import { readExpression, readTemplate, type Vocabulary } from './read-expression.ts';
import type { Scenario } from './scenario.ts';

const OUTCOMES = ['set', 'patch', 'deny', 'error'];

function readFields(place: Place, vocabulary: Vocabulary): JsonObject {
  for (const [path, field] of place.entries()) if (!path.includes('${{')) field.attempt(() => parseFieldPath(path));
  return objectIn(readTemplate(place, vocabulary));
}

function readConversion(name: string, place: Place): DeclaredWebhook {
  place.only(['convert'], 'of a conversion webhook');
  const versions = place.at('convert').entries();
  const convert = versions.map(
    ([version, fields]) => [version, readFields(fields, { variables: ['object'] })] as const,
  );
  return { name, path: place.path, convert: Object.fromEntries(convert) };
}

function readWebhook(name: string, place: Place, checkTarget: TargetCheck): DeclaredWebhook {
  place.only(Object.keys(WEBHOOK_KEYS), 'of a webhook');
  if (place.optional('convert')) return readConversion(name, place);
  if (name.split('.').length < 3 || dnsSubdomain(name).length > 0)
    place.fail('The name of a webhook is a domain with at least three parts, such as sidecar.example.com');
  const [first, second] = OUTCOMES.filter((key) => place.optional(key));
  if (second) place.at(second).fail(`A webhook has \`${first}\` or \`${second}\`, not both. Declare a second webhook`);
  if (!first && !place.optional('warn'))
    place.fail('A webhook needs `set`, `patch`, `deny`, `warn`, `error` or `convert`');
  if (!place.optional('for')) place.optional('operations')?.fail('`operations` goes with `for`');

  const vocabulary: Vocabulary = {
    variables: ['object', 'oldObject', 'request', 'now'],
    checkLookUp: (target) => checkTarget(target, 'get'),
  };
  const optional = <T>(key: string, read: (at: Place) => T) => place.optional(key) && read(place.at(key));
  function message(at: Place): string {
    readTemplate(at, vocabulary);
    return at.text();
  }
  return {
    name,
    path: place.path,
    for: optional('for', (at) => at.oneOrMore(LIMITS.checks).map((one) => one.text())),
    operations: optional('operations', (at) => at.oneOrMore().map((one) => one.choice(OPERATIONS))),
    if: optional('if', (at) => readExpression(at, vocabulary)),
    set: optional('set', (at) => readFields(at, vocabulary)),
    patch: optional('patch', (at) => readTemplate(at, vocabulary)),
    deny: optional('deny', message),
    warn: optional('warn', message),
    error: optional('error', message),
  };
}

export function readWebhooks(place: Place | undefined, checkTarget: TargetCheck): DeclaredWebhook[] {
  const entries = place?.entries() ?? [];
  entries[LIMITS.webhooks]?.[1].fail(`A scenario may have ${LIMITS.webhooks} webhooks`);
  return entries.map(([name, webhook]) => readWebhook(name, webhook, checkTarget));
}

/** A webhook that a starting object asks the server to call. */
interface Wanted {
  readonly name: string;
  readonly type: 'mutating' | 'validating' | 'conversion';
  readonly place: Place;
}

function wantedBy(place: Place): Wanted[] {
  const { kind, metadata, spec, webhooks } = place.fields();
  if (kind === 'CustomResourceDefinition' && objectIn(objectIn(spec).conversion).strategy === 'Webhook')
    return [{ name: textIn(objectIn(metadata).name), type: 'conversion', place: place.at('spec').at('conversion') }];
  const type = { MutatingWebhookConfiguration: 'mutating', ValidatingWebhookConfiguration: 'validating' } as const;
  if (kind !== 'MutatingWebhookConfiguration' && kind !== 'ValidatingWebhookConfiguration') return [];
  const places = place.at('webhooks').list();
  return itemsIn(webhooks).map(({ name }, index) => ({
    name: textIn(name),
    type: type[kind],
    place: places[index] ?? place,
  }));
}

export const hasWebhooks = ({ webhooks, given, source }: Scenario) =>
  webhooks.length > 0 || given.some((manifest) => wantedBy(new Place(source, [], manifest)).length > 0);

function checkDeclaration(webhook: DeclaredWebhook, place: Place, wanted: readonly Wanted[], isWritten: boolean): void {
  const { name, convert } = webhook;
  const asking = wanted.filter((one) => one.name === name && (one.type === 'conversion') === !!convert);
  if (asking.length > 0 && webhook.for)
    place.at('for').fail(`A configuration in \`given\` already says what ${name} is for. Remove \`for\``);
  if (isMutating(webhook) && asking.length > 0 && asking.every(({ type }) => type === 'validating'))
    place.fail(`${name} is in a ValidatingWebhookConfiguration, so it may not change the object`);
  if (asking.length > 0 || webhook.for || isWritten) return;
  const hint = suggest(
    name,
    wanted.map((one) => one.name),
  );
  place.fail(
    convert
      ? `No CustomResourceDefinition named ${name} has \`conversion.strategy: Webhook\`. ${hint}`.trim()
      : `Nothing would call ${name}. Give it \`for\`, or put its configuration in \`given\`. ${hint}`.trim(),
  );
}

/** Gives a warning for each webhook of the starting objects that is not declared. */
export function checkWebhooks(scenario: Scenario, root: Place, manifests: readonly Place[]) {
  const wanted = manifests.flatMap(wantedBy);
  for (const webhook of scenario.webhooks) {
    const place = root.at('webhooks').at(webhook.name);
    // A client may bring the configuration.
    checkDeclaration(webhook, place, wanted, printJson(root.at('clients').value ?? null).includes(webhook.name));
  }
  const isDeclared = ({ name, type }: Wanted) =>
    scenario.webhooks.some((webhook) => webhook.name === name && !!webhook.convert === (type === 'conversion'));
  return wanted
    .filter((one) => !isDeclared(one))
    .map(({ name, type, place: { path } }) => {
      const effect =
        type === 'conversion' ? 'only `apiVersion` is converted' : 'it allows everything and changes nothing';
      return {
        path,
        message: `The ${type} webhook ${name} is never called, so ${effect}. Say what it does under \`webhooks\`.`,
      };
    });
}
