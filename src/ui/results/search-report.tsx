import { useState } from 'react';
import { ordersText, type Outcome, type Report, type Tally } from '../../scenario/index.ts';
import { counted, numeral } from '../../text/wording.ts';
import { FINDINGS } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Icon } from '../controls/icon.tsx';
import { Prose } from '../controls/prose.tsx';
import { Doubts, type ShowOrder } from './doubts.tsx';
import { Verdict } from './verdict.tsx';

interface Props {
  report: Report;
  /** The order on the timeline. */
  shown: readonly string[] | undefined;
  onShow: ShowOrder;
}

const PAGE = 12;

const orders = (digits: string) => counted(digits, 'order');

function shareOf(failing: string, report: Report): string {
  const { orders: all, complete, endless } = report;
  if (!complete || endless) return ordersText(report, failing);
  if (failing !== all) return `${numeral(failing)} of ${orders(all)}`;
  return all === '1' ? 'the only order' : `all ${orders(all)}`;
}

function OutcomeRow({ outcome, report, shown, onShow }: Props & { outcome: Outcome }) {
  const { summary, failedChecks, findings, leaks, order } = outcome;
  const isRefused = outcome.hasRefusal || report.neverAccepted.length > 0;
  const remarks = [
    ...findings.map((kind) => FINDINGS[kind]),
    ...leaks.map((leak) => `Leaks ${leak}`),
    ...(isRefused ? ['A write is refused'] : []),
  ];
  const isProved = report.doubts.length === 0;
  const tone = failedChecks.length > 0 ? 'bad' : remarks.length > 0 || !isProved ? 'warn' : 'good';
  // Nearly every failing outcome is also not serial, and the list above has said so.
  const told = failedChecks.length > 0 ? remarks.filter((remark) => remark !== FINDINGS['not-serial']) : remarks;
  const percent = Number((BigInt(outcome.orders) * 1000n) / (BigInt(report.orders) || 1n)) / 10;
  return (
    <li>
      <button
        type="button"
        className="outcome"
        data-tone={tone}
        aria-current={shown === order}
        onClick={() => onShow(order)}
      >
        <span className="outcome-summary">
          {summary.map((line) => (
            <span key={line}>
              <Prose>{line}</Prose>
            </span>
          ))}
          {summary.length === 0 && 'Every order ends the same way'}
        </span>
        <span className="outcome-count">{!report.endless && orders(outcome.orders)}</span>
        <span className="outcome-bar" style={{ backgroundSize: `max(${percent}%, 4px)` }} />
        <small>
          {[...failedChecks.map((name) => `Fails: ${name}`), ...told].join(' · ') ||
            (isProved ? 'Nothing goes wrong' : 'No check fails')}
        </small>
        <small className="outcome-action">
          {shown === order ? 'On the timeline' : 'Show'}
          {shown !== order && <Icon name="right" />}
        </small>
      </button>
    </li>
  );
}

export function SearchReport(props: Props) {
  const { report, onShow } = props;
  const isProved = report.doubts.length === 0;
  const [limit, setLimit] = useState(PAGE);
  const simplest = ({ order }: Tally) =>
    order && (
      <Button variant="link" onClick={() => onShow(order)}>
        show the simplest
      </Button>
    );
  return (
    <>
      {report.fights.map(({ message, order }) => (
        <Callout key={message} tone="bad">
          <p>
            <strong>A fight.</strong> <Prose>{message}</Prose>{' '}
            <Button variant="link" onClick={() => onShow(order)}>
              Show one turn
            </Button>
          </p>
        </Callout>
      ))}
      <Doubts doubts={report.doubts} hasFailed={report.verdict === 'fails'} onShow={onShow} />
      <ul className="verdicts">
        {report.checks.map((check, index) =>
          check.order ? (
            <Verdict key={index} tone="bad">
              <strong>{check.name}</strong> fails in {shareOf(check.failing, report)}. {simplest(check)}
            </Verdict>
          ) : (
            <Verdict key={index} tone={isProved ? 'good' : 'plain'}>
              <strong>{check.name}</strong>{' '}
              {isProved ? `holds in ${shareOf(report.orders, report)}.` : 'is not proved.'}
            </Verdict>
          ),
        )}
        {report.checks.length === 0 && (
          <Verdict tone="plain">
            {!report.endless && `Tried ${shareOf(report.orders, report)}. `}The scenario has no checks, so nothing was
            checked.
          </Verdict>
        )}
        {report.neverAccepted.map((message, index) => (
          <Verdict key={index} tone="warn">
            <Prose>{message}</Prose>
          </Verdict>
        ))}
        {report.findings.map((finding) => (
          <Verdict key={finding.kind} tone="warn">
            <strong>{FINDINGS[finding.kind]}</strong> in {shareOf(finding.failing, report)}. {simplest(finding)}
          </Verdict>
        ))}
        {report.leaks.map((leak) => (
          <Verdict key={leak.name} tone="warn">
            <strong>{leak.name}</strong> is left running in {shareOf(leak.failing, report)}. {simplest(leak)}
          </Verdict>
        ))}
        {report.assumptions.map((assumption) => (
          <Verdict key={assumption} tone="plain">
            <Prose>{assumption}</Prose>
          </Verdict>
        ))}
      </ul>
      <ul className="outcomes" aria-label="Outcomes">
        {report.outcomes.slice(0, limit).map((outcome, index) => (
          <OutcomeRow key={index} outcome={outcome} {...props} />
        ))}
      </ul>
      {report.outcomes.length > limit && (
        <Button small onClick={() => setLimit(limit * 3)}>
          More of the {report.outcomes.length.toLocaleString('en')} outcomes
        </Button>
      )}
    </>
  );
}
