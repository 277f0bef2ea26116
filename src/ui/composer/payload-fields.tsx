// What a write sends: edited as the object that it should leave, or as the request itself.
import { useState } from 'react';
import { equal, type JsonObject } from '../../json/json.ts';
import type { SourcePath } from '../../text/error.ts';
import { listed } from '../../text/wording.ts';
import { Callout } from '../controls/callout.tsx';
import { Segmented } from '../controls/segmented.tsx';
import { textOf } from '../editor/paths.ts';
import { payloadShape } from '../editor/scenario-shape.ts';
import { type Change, changeTo, notationOf } from './change.ts';
import { YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { recallChange } from './last-change.ts';
import { objectAsRead } from './object-as-read.ts';
import { ObjectField } from './object-field.tsx';
import { leftByApply, payloadFor } from './write-change.ts';

interface Props {
  path: SourcePath;
  step: JsonObject;
}

const VIEWS = [
  { value: 'object', label: 'Edit the object', hint: 'The request is worked out from what you change' },
  { value: 'request', label: 'Edit the request' },
] as const;

/** The editors are chosen once, so that none comes or goes while a person types in another. */
export function RawPayload({ path, step }: Props) {
  const { outline } = useForm();
  const [parts] = useState(() => {
    const hasSet = step.set !== undefined || step.from !== undefined;
    return (['body', 'set'] as const).filter((part) => (part === 'set' ? hasSet : step.body !== undefined || !hasSet));
  });
  const bodyLabel =
    step.from === undefined ? 'Body' : `Merged into ${textOf(step.from)}. A list replaces the whole list`;
  return parts.map((part) => (
    <YamlField
      key={part}
      path={[...path, part]}
      label={part === 'set' ? 'Fields to set, by path' : bodyLabel}
      placeholder={part === 'set' ? 'spec.replicas: 3' : undefined}
      shapeOf={() => payloadShape(outline.cluster, step, part)}
    />
  ));
}

/** A JSON patch can say things, such as "append", that no edit of the object says. */
const saysMore = (step: JsonObject, change: Change) =>
  notationOf(step) === 'json' && !equal(payloadFor(step, change).body, step.body);

function UnsentRemovals({ path, step }: Props) {
  const wanted = notationOf(step) === 'apply' ? recallChange(path, step) : undefined;
  const removed = wanted ? leftByApply(wanted) : [];
  if (removed.length === 0) return null;
  return (
    <Callout tone="warn">
      <p>
        An apply cannot remove <code>{listed(removed)}</code>. It drops only what the same manager applied before and
        now leaves out. A PUT or a PATCH can.
      </p>
    </Callout>
  );
}

export function PayloadFields({ path, step }: Props) {
  const { outline } = useForm();
  // A scenario with a mistake has no run, and half an expression is a mistake. The object must not change for that.
  const [read, setRead] = useState(() => objectAsRead(outline, path));
  const latest = outline.error ? read : objectAsRead(outline, path);
  if (!equal(latest, read)) setRead(latest);

  const change = read && notationOf(step) !== 'whole' ? changeTo(read, outline, step) : undefined;
  const [view, setView] = useState<'object' | 'request'>(change && !saysMore(step, change) ? 'object' : 'request');
  const hasViews = read !== undefined && notationOf(step) !== 'whole';
  return (
    <>
      {hasViews && <Segmented label="What to edit" options={VIEWS} value={view} onChange={setView} />}
      {view === 'object' && hasViews && !change && (
        <p className="muted">What this request does to the object shows only when it runs.</p>
      )}
      {view === 'object' && change ? (
        <ObjectField path={path} change={change} />
      ) : (
        <RawPayload path={path} step={step} />
      )}
      <UnsentRemovals path={path} step={step} />
    </>
  );
}
