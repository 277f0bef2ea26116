// Responses as they go on the wire.
import { stringify } from 'yaml';
import { printJson } from '../../json/text.ts';
import { KUBERNETES_YAML } from '../body/yaml-text.ts';
import type { ApiResponse } from '../http.ts';
import type { Refusal } from '../status.ts';

/** Past this many characters of warnings, the real server shortens each one and drops the rest. */
const WARNING_BUDGET = 4096;
const SHORTENED_WARNING = 256;

export const textResponse = (status: number, body: string): ApiResponse => ({
  status,
  headers: { 'content-type': 'text/plain; charset=utf-8' },
  body,
});

export const jsonResponse = (status: number, body: unknown): ApiResponse => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: `${printJson(body)}\n`,
});

export function refusalResponse(refusal: Refusal): ApiResponse {
  const response = jsonResponse(refusal.code, refusal.toStatus());
  const seconds = refusal.details?.retryAfterSeconds;
  return seconds ? { ...response, headers: { ...response.headers, 'retry-after': String(seconds) } } : response;
}

export const valueResponse = (status: number, value: object): ApiResponse => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: '',
  value,
});

export const yamlResponse = (status: number, body: unknown): ApiResponse => ({
  status,
  headers: { 'content-type': 'application/yaml' },
  body: stringify(body, { ...KUBERNETES_YAML, sortMapEntries: true, indentSeq: false, aliasDuplicateObjects: false }),
});

function withinBudget(warnings: string[]): string[] {
  if (warnings.join('').length <= WARNING_BUDGET) return warnings;
  const kept: string[] = [];
  let written = 0;
  for (const warning of warnings) {
    if (written >= WARNING_BUDGET) break;
    const shortened = warning.slice(0, SHORTENED_WARNING);
    kept.push(shortened);
    written += shortened.length;
  }
  return kept;
}

/** A header holds bytes, so text goes in as UTF-8. A warning with a control character is dropped, as it is in Go. */
export function withWarnings(response: ApiResponse, warnings: readonly string[]): ApiResponse {
  if (warnings.length === 0) return response;
  const entries = withinBudget([...new Set(warnings)].filter((text) => !/\p{Cc}/u.test(text)));
  const header = entries.map((text) => `299 - "${text.replace(/["\\]/g, '\\$&')}"`).join(', ');
  const warning = String.fromCharCode(...new TextEncoder().encode(header));
  return warning ? { ...response, headers: { ...response.headers, warning } } : response;
}

/** The text of each warning that a response carries. */
export function warningsOf({ headers }: Pick<ApiResponse, 'headers'>): string[] {
  const header = new TextDecoder().decode(Uint8Array.from(headers.warning ?? '', (byte) => byte.charCodeAt(0)));
  return [...header.matchAll(/299 - "((?:[^"\\]|\\.)*)"/g)].map(([, text = '']) => text.replace(/\\(.)/g, '$1'));
}
