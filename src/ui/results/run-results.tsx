import { doubtText } from '../../trace/explain/timeline-text.ts';
import { type CheckResult, FINDINGS } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Prose } from '../controls/prose.tsx';
import { selecting, type Viewed } from '../timeline/cursor.ts';
import { Verdict } from './verdict.tsx';
import './results.css';

const SHOWN = 5;
const CHECK_LOOKS = {
  holds: { tone: 'good', words: 'holds' },
  fails: { tone: 'bad', words: 'fails' },
  pending: { tone: 'plain', words: 'is not decided yet' },
  doubted: { tone: 'plain', words: 'is not proved' },
} as const;

function More({ of }: { of: readonly unknown[] }) {
  return of.length > SHOWN && <li className="muted">and {(of.length - SHOWN).toLocaleString('en')} more</li>;
}

/** The checks, findings, leaks and notices of one run, as far as the playhead has come. */
export function RunResults({ trace, cursor, onCursor }: Viewed) {
  const { checks, findings, leaks, notices, moves, requests, doubts = [] } = trace;
  const ended = cursor.playhead >= moves.length;
  const showMove = (move: number | undefined) =>
    move !== undefined &&
    moves[move] && (
      <Button variant="link" onClick={() => onCursor(selecting(cursor, move))}>
        show
      </Button>
    );
  function resultOf({ result, when, move = Infinity }: CheckResult) {
    if (ended) return result !== 'fails' && doubts.length > 0 ? 'doubted' : result;
    return when === 'always' && move <= cursor.playhead ? result : 'pending';
  }
  const doubted = new Set(doubts.map(({ message }) => message));
  const further = findings.filter(({ message }) => !doubted.has(message));
  const found = new Set([...doubted, ...further.slice(0, SHOWN).map(({ message }) => message)]);
  const due = notices.filter(({ move, message }) => move <= cursor.playhead && !(ended && found.has(message)));
  const reached = [...new Map(due.map((notice) => [notice.message, notice])).values()];

  return (
    <ul className="verdicts">
      {checks.map((check, index) => {
        const result = resultOf(check);
        return (
          <Verdict key={index} tone={CHECK_LOOKS[result].tone}>
            <strong title={check.expression}>{check.name}</strong> {CHECK_LOOKS[result].words}.{' '}
            {result === 'fails' && check.when === 'always' && showMove((check.move ?? 0) - 1)}
            {result === 'fails' && (
              <small>
                <Prose>{check.detail ?? ''}</Prose>
              </small>
            )}
          </Verdict>
        );
      })}
      {ended && (
        <>
          {doubts.map((doubt, index) => (
            <Verdict key={index} tone="warn">
              <strong>{trace.verdict === 'fails' ? 'Not the whole story.' : 'Not proved.'}</strong>
              <small>
                <Prose>{doubtText(doubt)}</Prose>
              </small>
            </Verdict>
          ))}
          {further.slice(0, SHOWN).map(({ kind, message, request = -1 }, index) => (
            <Verdict key={index} tone="warn">
              <strong>{FINDINGS[kind]}.</strong> {showMove(requests[request]?.moves.at(-1))}
              <small>
                <Prose>{message}</Prose>
              </small>
            </Verdict>
          ))}
          <More of={further} />
          {findings.length === 0 && moves.length > 0 && (
            <Verdict tone="good">No lost update, and no version used twice</Verdict>
          )}
          {leaks.slice(0, SHOWN).map(({ message, allowed }, index) => (
            <Verdict key={index} tone={allowed ? 'plain' : 'warn'}>
              <strong>Left running{allowed && ', as the scenario allows'}.</strong>
              <small>
                <Prose>{message}</Prose>
              </small>
            </Verdict>
          ))}
          <More of={leaks} />
          {leaks.length === 0 && moves.length > 0 && <Verdict tone="good">Nothing left running</Verdict>}
        </>
      )}
      {reached.slice(0, SHOWN).map(({ message, level }, index) => (
        <Verdict key={index} tone={level === 'error' ? 'bad' : 'plain'}>
          <small>
            <Prose>{message}</Prose>
          </small>
        </Verdict>
      ))}
      <More of={reached} />
    </ul>
  );
}
