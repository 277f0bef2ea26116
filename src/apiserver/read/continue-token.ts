// A page's `continue` token: the revision that the list is of, and the key that the next page starts at.
import { base64urlnopad } from '@scure/base';
import { isObject, type Json } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { parseJson } from '../body/json-text.ts';
import { badRequest } from '../status.ts';

const VERSION = 'meta.k8s.io/v1';

export interface PageStart {
  /** Negative for a list that goes on at the latest revision. */
  readonly revision: number;
  readonly start: string;
}

export const encodeToken = ({ revision, start }: PageStart) =>
  base64urlnopad.encode(new TextEncoder().encode(printJson({ v: VERSION, rv: revision, start })));

const invalidToken = (why: string) => badRequest(`invalid continue token: continue key is not valid: ${why}`);

function contentOf(token: string): Json {
  try {
    return parseJson(new TextDecoder().decode(base64urlnopad.decode(token))).value;
  } catch (error) {
    throw invalidToken((error as Error).message);
  }
}

export function decodeToken(token: string): PageStart {
  const content = contentOf(token);
  const { v, rv, start } = isObject(content) ? content : {};
  if (v !== VERSION) throw invalidToken('server does not recognize this encoded version');
  if (typeof rv !== 'number' || rv === 0)
    throw invalidToken(`incorrect encoded start resourceVersion (version ${VERSION})`);
  if (typeof start !== 'string' || !start) throw invalidToken(`encoded start key empty (version ${VERSION})`);
  return { revision: rv, start };
}
