// The syntax of names, label keys and label values. Each rule returns its complaints; none means valid.
import { byteLength } from './print.ts';

export type NameRule = (name: string) => string[];

/** A rule that complains, in the real server's layout, when the whole text does not match. */
export function patternRule(pattern: string, message: string, ...examples: string[]): NameRule {
  const whole = new RegExp(`^(?:${pattern})$`);
  const shown = examples.map((example) => `'${example}', `).join(' or ');
  const complaint = `${message} (${shown && `e.g. ${shown}`}regex used for validation is '${pattern}')`;
  return (text) => (whole.test(text) ? [] : [complaint]);
}

export const longerThan = (limit: number, text: string) =>
  text.length * 3 > limit && byteLength(text) > limit ? [`must be no more than ${limit} characters`] : [];

export const atMost =
  (limit: number, syntax: NameRule): NameRule =>
  (text) => [...longerThan(limit, text), ...syntax(text)];

const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const QUALIFIED_NAME = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]';
const ALPHANUMERIC = "alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character";

const subdomainSyntax = patternRule(
  `${DNS_LABEL}(\\.${DNS_LABEL})*`,
  "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character",
  'example.com',
);
const labelSyntax = patternRule(
  DNS_LABEL,
  "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character",
  'my-name',
  '123-abc',
);
const dns1035Syntax = patternRule(
  '[a-z]([-a-z0-9]*[a-z0-9])?',
  "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
  'my-name',
  'abc-123',
);
const qualifiedSyntax = patternRule(QUALIFIED_NAME, `must consist of ${ALPHANUMERIC}`, 'MyName', 'my.name', '123-abc');
const valueSyntax = patternRule(
  `(${QUALIFIED_NAME})?`,
  `a valid label must be an empty string or consist of ${ALPHANUMERIC}`,
  'MyValue',
  'my_value',
  '12345',
);
const configKeySyntax = patternRule(
  '[-._a-zA-Z0-9]+',
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  'key.name',
  'KEY_NAME',
  'key-name',
);

export const dnsSubdomain = atMost(253, subdomainSyntax);

export const dnsLabel = atMost(63, (name) => {
  const complaints = labelSyntax(name);
  return complaints.length > 0 && subdomainSyntax(name).length === 0 ? ['must not contain dots'] : complaints;
});

export const dns1035Label = atMost(63, dns1035Syntax);

export const labelValue = atMost(63, valueSyntax);

/** A label key, an annotation key or a finalizer: an optional DNS prefix, a slash, and a name. */
export const qualifiedName: NameRule = (text) => {
  if (text.length <= 63 && qualifiedSyntax(text).length === 0) return [];
  const parts = text.split('/');
  if (parts.length > 2) {
    return qualifiedSyntax(text).map(
      (complaint) =>
        `a qualified name ${complaint} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    );
  }
  const name = parts.pop() ?? '';
  const ofPrefix = parts.flatMap((prefix) => (prefix ? dnsSubdomain(prefix) : ['must be non-empty']));
  const ofName = [...(name ? longerThan(63, name) : ['must be non-empty']), ...qualifiedSyntax(name)];
  return [
    ...ofPrefix.map((complaint) => `prefix part ${complaint}`),
    ...ofName.map((complaint) => `name part ${complaint}`),
  ];
};

/** The loosest rule: anything that can stand as one segment of a URL. */
export const pathSegment: NameRule = (name) => {
  if (name === '.' || name === '..') return [`may not be '${name}'`];
  if (!/[/%]/.test(name)) return [];
  return ['/', '%'].filter((sign) => name.includes(sign)).map((sign) => `may not contain '${sign}'`);
};

/** A key of a ConfigMap or a Secret, which becomes a file name. */
export const configKey: NameRule = (key) => [
  ...longerThan(253, key),
  ...configKeySyntax(key),
  ...(key === '.' || key === '..'
    ? [`must not be '${key}'`]
    : key.startsWith('..')
      ? ["must not start with '..'"]
      : []),
];
