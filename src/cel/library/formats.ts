// Named formats: `format.dns1123Label().validate(self)`.
import { own } from '../../json/json.ts';
import { quote } from '../../go/print.ts';
import { dns1035Label, dnsLabel, dnsSubdomain, labelValue, type NameRule, qualifiedName } from '../../go/names.ts';
import { parseRequestUri } from '../../go/addresses.ts';
import { stringFormat } from '../../go/string-formats.ts';
import { Opaque, Optional } from '../values.ts';
import { type Declaration, reading } from './overload.ts';

const TYPE = 'kubernetes.NamedFormat';
/** What the real server charges for each ten bytes that a format checks. */
const RATE = 32;

const asPrefix =
  (rule: NameRule): NameRule =>
  (text) =>
    rule(text.replace(/.-$/, 'a'));

const openApi =
  (name: string, complaint: string): NameRule =>
  (text) =>
    stringFormat(name)?.(text) ? [] : [complaint];

function uri(text: string): string[] {
  const parsed = parseRequestUri(text);
  return typeof parsed === 'string' ? [`parse ${quote(text)}: ${parsed}`] : [];
}

export function formats(): Declaration[] {
  const rules: Record<string, NameRule> = {
    dns1123Label: dnsLabel,
    dns1123Subdomain: dnsSubdomain,
    dns1035Label,
    qualifiedName,
    dns1123LabelPrefix: asPrefix(dnsLabel),
    dns1123SubdomainPrefix: asPrefix(dnsSubdomain),
    dns1035LabelPrefix: asPrefix(dns1035Label),
    labelValue,
    uri,
    uuid: openApi('uuid', 'does not match the UUID format'),
    byte: openApi('byte', 'invalid base64'),
    date: openApi('date', 'invalid date'),
    datetime: openApi('datetime', 'invalid datetime'),
  };
  const named = (name: string) => own(rules, name) && new Opaque(TYPE, rules[name], name);
  function validate(format: Opaque<NameRule>, text: string) {
    const complaints = format.value(text);
    return new Optional(complaints.length > 0 ? complaints : undefined);
  }
  return [
    ...Object.keys(rules).map((name): Declaration => [`format.${name}(): ${TYPE}`, () => named(name)]),
    [`format.named(string): optional<${TYPE}>`, (name: string) => new Optional(named(name))],
    [
      `(${TYPE}) validate(string): optional<list<string>>`,
      validate,
      (_, text) => ({ cost: reading(text.most) * RATE }),
    ],
  ];
}
