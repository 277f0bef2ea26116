import { type ReactNode, useMemo, useState } from 'react';
import { commandAt } from '../../trace/commands.ts';
import { explain } from '../../trace/explain/explain.ts';
import { describeMove } from '../../trace/explain/timeline-text.ts';
import { senderOf } from '../../trace/inspect.ts';
import type { Explanation, Move, Trace, TracedRequest } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { CopyButton } from '../controls/copy-button.tsx';
import { Prose } from '../controls/prose.tsx';
import { toYaml } from '../editor/object-yaml.ts';
import type { Tone } from '../theme/colours.ts';
import { requestOf, selecting, type Viewed } from '../timeline/cursor.ts';
import { eventLabel, reasonOf, toneOf, verbLabel } from '../timeline/labels.ts';
import { Details, type DetailTab } from './details.tsx';
import './inspector.css';

interface Props extends Viewed {
  /** The view to open with, or to draw the eye to. */
  view?: 'owners' | 'compare';
  /** Leaves out the tabs. */
  brief?: boolean;
  /** More buttons under a request's explanation. */
  actions?: (request: TracedRequest) => ReactNode;
}

const TONES: Record<Explanation['tone'], Tone> = { ok: 'plain', refused: 'bad', warning: 'warn', pending: 'plain' };

function Why({ explanation, children }: { explanation: Explanation; children: ReactNode }) {
  const { tone, headline, details, advice, remedy, fields } = explanation;
  const manifests = remedy?.map((manifest) => toYaml(manifest)).join('\n---\n');
  // The fields get a list of their own.
  const sentences = details.filter((detail) => !fields.some(({ path, message }) => detail === `${path}: ${message}`));
  return (
    <Callout tone={TONES[tone]} aria-live="polite">
      <div>
        <h2 className="headline">
          <Prose>{headline}</Prose>
        </h2>
        <p>
          <Prose>{sentences.join(' ')}</Prose>
        </p>
      </div>
      {fields.length > 0 && (
        <ul className="named-fields">
          {fields.map(({ path, message }, index) => (
            <li key={index}>
              <code>{path}</code> {message}
            </li>
          ))}
        </ul>
      )}
      {advice && (
        <p>
          <Prose>{advice}</Prose>
        </p>
      )}
      <div className="row">
        {children}
        {manifests && (
          <CopyButton small text={() => manifests}>
            Copy them
          </CopyButton>
        )}
      </div>
      {manifests && <pre>{manifests}</pre>}
    </Callout>
  );
}

function EventView({ trace, index, move }: { trace: Trace; index: number; move: Move }) {
  return (
    <>
      <Callout tone={eventLabel(move).tone} aria-live="polite">
        <p>
          <Prose>{describeMove(trace, index)}</Prose>
        </p>
      </Callout>
      {move.event && <pre>{toYaml(move.event.object)}</pre>}
    </>
  );
}

/** Explains the selected move of any trace. */
export function Inspector({ trace, cursor, onCursor, cluster, view, brief, actions }: Props) {
  const [tab, setTab] = useState<DetailTab>(view === 'owners' ? view : 'changed');
  const { selected = -1 } = cursor;
  const move = trace.moves[selected];
  const request = requestOf(trace, selected);
  const explanation = useMemo(() => request && explain(trace, request.index), [trace, request]);

  let body = <p className="muted inspector-empty">Select a request on the timeline to see what happened, and why.</p>;
  if (request && explanation) {
    const culprit = trace.requests[explanation.culprit ?? -1];
    const answer = request.moves.at(-1) ?? selected;
    const command = commandAt(trace.commands, request.client, selected);
    const goTo = (index: number) => onCursor(selecting(cursor, index));
    body = (
      <>
        <div className="row request-line" data-tone={toneOf(request)}>
          <strong>{senderOf(request)}</strong>
          <span className="badge">{request.request.method}</span>
          <code>{request.request.path.split('?')[0]}</code>
          {answer < cursor.playhead && (
            <strong className="toned">
              {request.response?.status} {reasonOf(request)}
            </strong>
          )}
          {request.attempt > 1 && <span className="muted">attempt {request.attempt}</span>}
        </div>
        {command && (
          <p className="muted">
            Sent by <code>kubectl {command.line}</code>
          </p>
        )}
        {request.note && (
          <p className="muted">
            <Prose>{request.note}</Prose>
          </p>
        )}
        {selected !== answer && (
          <Callout tone="accent">
            <p>
              <strong>Inside the server.</strong> {describeMove(trace, selected)}
            </p>
          </Callout>
        )}
        {answer < cursor.playhead && (
          <>
            <Why explanation={explanation}>
              {actions?.(request)}
              {culprit && (
                <Button small onClick={() => goTo(culprit.moves.at(-1) ?? selected)}>
                  Go to {senderOf(culprit)}'s {verbLabel(culprit)}
                </Button>
              )}
            </Why>
            {!brief && (
              <Details
                {...{ trace, cluster, request, explanation, tab }}
                move={selected}
                onTab={setTab}
                urgesCompare={view === 'compare'}
              />
            )}
          </>
        )}
      </>
    );
  } else if (move) body = <EventView trace={trace} index={selected} move={move} />;

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it.
    <section className="card stack inspector" aria-label="Inspector" tabIndex={0}>
      {body}
    </section>
  );
}
