// What a path says, before anything is known of the resource that it names.
import { quote } from '../../go/print.ts';
import { badRequest } from '../status.ts';
import type { Query } from './query.ts';

interface Address {
  readonly query: Query;
  readonly apiVersion: string;
  /** It has the old `/watch/` prefix. */
  readonly underWatch: boolean;
  readonly namespace: string;
  readonly plural: string;
  readonly name: string;
  readonly subresource: string;
  /** Something follows the subresource. */
  readonly hasMore: boolean;
}

const NAMESPACE_SUBRESOURCES = ['status', 'finalize'];

function unescape(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw badRequest(`invalid URL escape in ${quote(segment)}`);
  }
}

export function segmentsOf(path: string): string[] {
  const mark = path.indexOf('?');
  const pathname = mark < 0 ? path : path.slice(0, mark);
  const segments = pathname.split('/').filter((segment) => segment !== '');
  return pathname.includes('%') ? segments.map(unescape) : segments;
}

/** Gives nothing for a path outside any resource. */
export function addressOf(path: string): Address | undefined {
  const segments = segmentsOf(path);
  const [root, first = '', second] = segments;
  let at = root === 'api' ? 2 : 3;
  if ((root !== 'api' && root !== 'apis') || segments.length <= at) return undefined;

  const underWatch = segments[at] === 'watch' && segments.length > at + 1;
  if (underWatch) at++;
  const after = segments[at + 2];
  const isScoped = segments[at] === 'namespaces' && after !== undefined && !NAMESPACE_SUBRESOURCES.includes(after);
  if (isScoped) at += 2;
  const mark = path.indexOf('?');
  return {
    query: new URLSearchParams(mark < 0 ? '' : path.slice(mark + 1)),
    apiVersion: root === 'api' ? first : `${first}/${second}`,
    underWatch,
    namespace: isScoped ? (segments[at - 1] ?? '') : '',
    plural: segments[at] ?? '',
    name: segments[at + 1] ?? '',
    subresource: segments[at + 2] ?? '',
    hasMore: segments.length > at + 3,
  };
}
