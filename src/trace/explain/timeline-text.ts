// The timeline as text, for terminals and screen readers.
import { isSuccess, isWrite, saidIn } from '../../client/http.ts';
import { textOf as outputOf } from '../../client/kubectl/command.ts';
import { groupBy } from '../../json/group-by.ts';
import { printable } from '../../text/wording.ts';
import { commandAt } from '../commands.ts';
import { senderOf } from '../inspect.ts';
import { type CheckResult, type Doubt, isRefused, type Move, type Trace, type TracedRequest } from '../trace.ts';
import { explain } from './explain.ts';
import { versionOf, whose } from './history.ts';
import { removedUnseen } from './removal-gap.ts';

/** Explaining one looks back over the trace, so a long run explains only its first few. */
const MAX_EXPLAINED = 50;

function answerOf({ response, version, cached, fault, changes, verb, lostUpdate, isPartial }: TracedRequest): string {
  const status = response?.status ?? 0;
  const remarks = [
    version && `version ${version}`,
    cached && 'from its cache',
    isWrite(verb) && isSuccess(status) && changes.length === 0 && !isPartial && 'nothing stored',
    lostUpdate && 'lost update',
    fault === 'lost-response' && 'response lost',
    fault?.endsWith('-stored') && 'but carried out',
    fault === 'shuffled-list' && 'shuffled',
  ];
  return [`${status} ${saidIn(response, 'reason')}`.trim(), ...remarks.filter(Boolean)].join(', ');
}

function textOf({ requests, moves: all }: Trace, move: Move, index: number): string {
  const request = requests[move.request ?? -1];
  if (!request) return move.text ?? move.kind;
  const { verb, label, sentVersion, seen, response, moves } = request;
  const sent = `${verb} ${label}${sentVersion ? ` with version ${sentVersion}` : ''}`;
  if (response && moves.at(-1) === index) return `${sent} → ${answerOf(request)}`;
  const holder = requests[move.lock ?? -1];
  if (move.kind === 'wait') return `${sent}: waits for the lock${holder ? `, which ${whose(holder)} holds` : ''}`;
  if (move.kind === 'call') return `${sent}: the webhook ${move.text}`;
  if (move.kind === 'miss') return `${sent}: compare-and-swap misses, and the server reads again`;
  if (move.kind === 'store') return `${sent}: the server deletes one item`;
  const isFinalRead = seen && !moves.some((other) => other > index && all[other]?.kind === 'miss');
  return `${sent}: the server ${holder === request ? 'locks and ' : ''}reads${isFinalRead ? ` version ${versionOf(seen)}` : ''}`;
}

export function describeMove(trace: Trace, index: number): string {
  const move = trace.moves[index];
  const request = trace.requests[move?.request ?? -1];
  return move ? `${request ? senderOf(request) : move.lane}: ${textOf(trace, move, index)}` : '';
}

function moveLines(trace: Trace): string[] {
  const width = trace.lanes.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  const notices = groupBy(trace.notices, ({ move }) => move);
  const noticesAt = (move: number) =>
    (notices.get(move) ?? []).map(({ level, message }) => `${level === 'error' ? 'Error' : 'Note'}: ${message}`);
  const lines = noticesAt(0);
  let [number, explained] = [0, 0];
  trace.moves.forEach((move, index) => {
    const request = trace.requests[move.request ?? -1];
    const margin = ' '.repeat(width + 7);
    const command = commandAt(trace.commands, move.lane, index);
    if (command?.first === index) lines.push(`     ${move.lane.padEnd(width)}  $ kubectl ${command.line}`);
    const isUninterrupted = move.kind === 'read' && trace.moves[index + 1]?.request === move.request;
    if (!isUninterrupted)
      lines.push(`${String(++number).padStart(3)}  ${move.lane.padEnd(width)}  ${textOf(trace, move, index)}`);
    const isNotable =
      request?.response &&
      request.moves.at(-1) === index &&
      (request.lostUpdate || isRefused(request) || removedUnseen(request));
    if (isNotable && explained++ < MAX_EXPLAINED) lines.push(`${margin}${explain(trace, request.index).headline}`);
    const printed = outputOf(command?.printed.filter((piece) => piece.move === index) ?? []);
    if (printed)
      for (const line of printed.replace(/\n$/, '').split('\n'))
        lines.push(`${margin}│ ${line.replaceAll('\t', '  ')}`);
    lines.push(...noticesAt(index + 1));
  });
  return lines;
}

const MARKS: Readonly<Record<CheckResult['result'], string>> = {
  holds: '✓ holds',
  fails: '✗ fails',
  pending: '? not decided',
};

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

export const doubtText = ({ line, message }: Doubt) => (line ? `Line ${line}: ${message}` : message);

function checkLines({ checks, doubts = [], verdict }: Trace): string[] {
  if (verdict && checks.length === 0) return ['The scenario has no checks, so nothing was checked.'];
  return checks.map(({ name, result, detail }) => {
    const mark = result === 'holds' && doubts.length > 0 ? '? not proved' : MARKS[result];
    return `${mark}: ${name}${detail ? ` (${detail})` : ''}`;
  });
}

export function timelineText(trace: Trace): string {
  return [
    ...moveLines(trace),
    ...section('Checks', checkLines(trace)),
    ...section(trace.verdict === 'fails' ? 'Also' : 'Not proved', (trace.doubts ?? []).map(doubtText)),
    ...section(
      'Findings',
      trace.findings.map(({ message }) => message),
    ),
    ...section(
      'Left running',
      trace.leaks.map(({ message, allowed }) => `${message}${allowed ? ' (allowed)' : ''}`),
    ),
  ]
    .map(printable)
    .join('\n');
}
