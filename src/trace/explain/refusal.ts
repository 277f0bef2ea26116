// Why a request was refused.
import type { meta } from '../../apiserver/generated/types.ts';
import { jsonOf } from '../../client/http.ts';
import { labelOfServerPath } from '../../json/diff.ts';
import { groupBy } from '../../json/group-by.ts';
import { isObject } from '../../json/json.ts';
import { counted, listed } from '../../text/wording.ts';
import { managerOf } from '../kubectl-runs.ts';
import { type Explanation, isUnknown, type Trace, type TracedRequest } from '../trace.ts';
import { explainDenial } from './admission.ts';
import { explainAllowance } from './allowance.ts';
import {
  basisOf,
  describeWrite,
  fieldsChangedBy,
  otherRun,
  versionOf,
  whose,
  type Write,
  writesBefore,
  writesSince,
  writesSinceLastRead,
} from './history.ts';
import { explainMissingRules } from './missing-rules.ts';

type Account = Omit<Explanation, 'tone' | 'fields'> & Partial<Pick<Explanation, 'fields'>>;

interface Case {
  readonly trace: Trace;
  readonly request: TracedRequest;
  readonly status: meta.Status;
  readonly message: string;
  readonly writes: readonly Write[];
}

const causesOf = ({ details }: meta.Status) =>
  (details?.causes ?? []).flatMap(({ field, message = '' }) =>
    field ? { path: field.replace(/^\./, ''), message } : [],
  );

/** A rival write that came between the server's own read and its store. */
function rivalInGap({ request, writes }: Case): Write | undefined {
  return writes.find(({ move }) => move > (request.moves[0] ?? Infinity));
}

function staleHeadline(request: TracedRequest, first: Write): string {
  const run = otherRun(request, first);
  if (run) return `${run.replace(/^a/, 'A')} wrote first, so this one's copy was stale`;
  if (first.by.client === request.client) return `${request.client}'s own earlier write made this copy stale`;
  return `${first.by.client} wrote first, so ${request.client}'s copy was stale`;
}

function staleVersion(refused: Case): Account {
  const { trace, request, writes, message } = refused;
  const { client, label, current, seen } = request;
  const read = basisOf(trace, request);
  const version =
    request.sentVersion ?? (/ResourceVersion in the precondition \((\d+)\)/.exec(message)?.[1] || versionOf(seen));
  const since = writesSince(writes, version);
  const [first, ...later] = since.length === 0 && isUnknown(current) ? writesSinceLastRead(trace, request) : since;
  const advice =
    'Read the object again, make the change on that copy, and send it. Sending the same body again gets the same 409.';
  if (!first) {
    const isShown = current && !isUnknown(current) && versionOf(current) !== version;
    const stored = isShown
      ? `the stored version is ${versionOf(current)}`
      : 'a write that is not shown here had replaced it';
    const details = [`${whose(request)} was for version ${version ?? 'none'} of ${label}, but ${stored}.`];
    return { headline: `${client} sent a version that is not the current one`, details, advice, read };
  }
  const replacedCopy = versionOf(first.change.previous) === version ? first.change.previous : undefined;
  const facts = { culprit: first.by.index, read: read ?? replacedCopy };
  const others = listed([...new Set(later.map(({ by }) => by.client))]);
  const upTo = isUnknown(current) ? '' : `, up to version ${versionOf(current)}`;
  const rivals = later.length > 0 ? [`${counted(later.length, 'more write')} by ${others} followed${upTo}.`] : [];
  if (first === rivalInGap(refused) && version === versionOf(seen) && !request.sentVersion) {
    return {
      ...facts,
      headline: `${first.by.client} wrote between the server's read and its store`,
      details: [
        `${client} sent no version. The server read version ${version} of ${label} and applied the patch to that copy.`,
        `Before the server could store it, ${describeWrite(first)}.`,
        ...rivals,
        `The patched copy still carried version ${version}, so it was refused.`,
      ],
      advice:
        'This is a fault of the unlocked server. With a lock or compare-and-swap, a patch without a version gets no such 409.',
    };
  }
  const source = trace.requests[request.basis ?? -1]?.cached ? ' from its cache' : '';
  return {
    ...facts,
    headline: staleHeadline(request, first),
    details: [
      read
        ? `${client} read ${label}${source} at version ${versionOf(read)}.`
        : `${client} sent version ${version} of ${label}.`,
      `${describeWrite(first)}.`,
      ...rivals,
      `${whose(request)} still carried version ${version}, so the server refused it and changed nothing.`,
    ],
    advice,
  };
}

/** The server and the timeline put different quotes and dots in a path. */
const lettersOf = (path: string) => path.replace(/[^a-z\d]/gi, '');

/** Many people share a manager such as `kubectl-edit`, so the one that counts is who wrote the field under it. */
function writeBehind(manager: string, paths: readonly string[], writes: readonly Write[]): Write | undefined {
  const managed = writes.filter(({ by }) => (managerOf(by.request) ?? by.client) === manager);
  const isContested = (label: string) => paths.some((path) => lettersOf(label).startsWith(lettersOf(path)));
  return managed.findLast((write) => fieldsChangedBy(write).some(isContested)) ?? managed.at(-1);
}

function applyConflict({ request, status, writes }: Case): Account {
  const fields = causesOf(status);
  const owners = [...groupBy(fields, ({ message }) => /"([^"]*)"/.exec(message)?.[1] ?? 'another manager')].map(
    ([manager, owned]) => {
      const write = writeBehind(
        manager,
        owned.map(({ path }) => path),
        writes,
      );
      const user = write?.by.client ?? manager;
      return { write, name: user === manager ? manager : `${user} (as ${manager})` };
    },
  );
  return {
    headline: `${listed(owners.map(({ name }) => name))} ${owners.length > 1 ? 'own' : 'owns'} ${listed(fields.map(({ path }) => labelOfServerPath(path)))}`,
    details: [
      `${whose(request)} would change a field that another manager owns, so the server refused all of it. No resourceVersion is involved.`,
    ],
    advice: 'Leave the field out to let its owner keep it, apply the same value to share it, or force to take it over.',
    culprit: owners.findLast(({ write }) => write)?.write?.by.index,
    fields,
  };
}

function replaced({ trace, request, writes }: Case): Account {
  const deletion = writes.findLast(({ change }) => change.type === 'DELETED');
  const creation = writes.findLast(({ change }) => change.type === 'ADDED');
  const since = [deletion, request.current && creation].flatMap((write) => (write ? `${describeWrite(write)}.` : []));
  return {
    headline: request.current
      ? `${request.label} is not the object that ${request.client} meant`
      : `The object that ${request.client} meant is gone`,
    details: [`${whose(request)} named a uid, which belongs to one object and is never used again.`, ...since],
    advice: 'Read it again, and decide whether the change still makes sense.',
    culprit: deletion?.by.index,
    read: basisOf(trace, request),
  };
}

/** A 404 or an AlreadyExists: the object is not in the state that the request needs. */
function existence(refused: Case, type: 'ADDED' | 'DELETED'): Account {
  const { request, writes, message } = refused;
  const cause = writes.findLast(({ change }) => change.type === type);
  const state = type === 'ADDED' ? 'already exists' : 'does not exist';
  const isRace = cause && cause.move > (request.moves[0] ?? Infinity) && request.verb !== 'create';
  const subject = refused.trace.objects.find(({ key }) => key === request.object)?.label;
  const isAboutIt = subject && (type === 'ADDED' || !request.current) && !message.startsWith('namespaces "');
  const creates = request.verb === 'put' && type === 'DELETED' && !isRace;
  return {
    headline: isAboutIt ? `${subject} ${state}` : message,
    details: [
      ...(cause ? [`${describeWrite(cause)}${isRace ? ", between the server's read and its store" : ''}.`] : []),
      ...(creates ? ['A PUT replaces an object. Only a few kinds let it create one.'] : []),
      ...(isAboutIt ? [`The server says: ${message}`] : []),
    ],
    advice: creates ? 'Use create, or apply, which creates what is missing.' : undefined,
    culprit: cause?.by.index,
  };
}

function invalid({ request, status, message, writes }: Case): Account {
  const fields = causesOf(status).filter(({ path }) => path !== 'patch');
  if (fields.length === 0 && Array.isArray(jsonOf(request.request))) {
    const last = writes.at(-1);
    return {
      headline: 'The JSON patch does not fit the stored object',
      details: [
        'A `test` failed or a path led nowhere, so none of the operations took effect.',
        ...(last ? [`Before it, ${describeWrite(last)}.`] : []),
      ],
      advice: 'Read the object again and compute the patch afresh.',
      culprit: last?.by.index,
    };
  }
  const isMerged = request.verb === 'patch' || request.verb === 'apply';
  return {
    headline:
      fields.length > 0
        ? `${listed([...new Set(fields.map(({ path }) => path))])} ${new Set(fields.map(({ path }) => path)).size > 1 ? 'are' : 'is'} not valid`
        : 'The request is not valid',
    details: [
      ...(fields.length > 0 ? fields.map((field) => `${field.path}: ${field.message}`) : [message]),
      ...(isMerged
        ? [
            'The server validates the merged object with its defaults, so a field may be one that the request never mentioned.',
          ]
        : []),
    ],
    fields,
  };
}

const HEADLINES: Readonly<Record<number, string>> = {
  400: 'The server could not make sense of the request',
  403: 'The server forbids this',
  405: 'This resource does not allow that verb',
  410: 'That version is too old: the server has forgotten it',
  413: 'The request is too large',
  415: 'This resource does not take that kind of body',
  429: 'The server is too busy',
  500: 'The server failed',
};

function account(refused: Case, code: number): Account {
  const { status, message } = refused;
  const missingRules = code === 403 && explainMissingRules(refused.request);
  if (missingRules) return missingRules;
  const denial =
    explainDenial(refused.request) ??
    explainAllowance(refused.trace, refused.request, status.details?.causes?.[0]?.message);
  if (denial) return denial;
  if (status.reason === 'AlreadyExists') return existence(refused, 'ADDED');
  if (code === 404) return existence(refused, 'DELETED');
  if (code === 422) return invalid(refused);
  if (status.details?.causes?.some(({ reason }) => reason === 'FieldManagerConflict')) return applyConflict(refused);
  if (code === 409 && /\buid\b/i.test(message)) return replaced(refused);
  if (code === 409 && /has been modified|ResourceVersion/.test(message)) return staleVersion(refused);
  return { headline: HEADLINES[code] ?? `The server answered ${code}`, details: message ? [message] : [] };
}

export function explainRefusal(trace: Trace, request: TracedRequest, code: number): Explanation {
  const body = jsonOf(request.response);
  const status = (isObject(body) ? body : {}) as meta.Status;
  const message = typeof status.message === 'string' ? status.message : '';
  return {
    tone: 'refused',
    current: request.current,
    fields: [],
    ...account({ trace, request, status, message, writes: writesBefore(trace, request) }, code),
  };
}
