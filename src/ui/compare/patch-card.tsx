import type { FieldChange } from '../../json/diff.ts';
import type { Json } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import type { PatchResult } from '../../scenario/compare/index.ts';
import { shorten } from '../../text/wording.ts';
import { Prose } from '../controls/prose.tsx';
import { toYaml } from '../editor/object-yaml.ts';

const MAX_VALUE = 70;

const brief = (value: Json) => shorten(printJson(value), MAX_VALUE);

function Change({ label, before, after }: FieldChange) {
  const [word, tone] =
    before === undefined ? ['Adds', 'good'] : after === undefined ? ['Removes', 'bad'] : ['Changes', 'accent'];
  const values = [before, after].filter((value) => value !== undefined);
  return (
    <li data-tone={tone}>
      <b className="toned">{word}</b>{' '}
      <code>
        {label.split(/(?=[.[])/).map((part, index) => (
          <span key={index}>{part}</span>
        ))}
      </code>{' '}
      {after !== undefined || typeof before !== 'object' ? (
        <code className="values">{values.map(brief).join(' → ')}</code>
      ) : null}
    </li>
  );
}

function Yaml({ label, value }: { label: string; value: Json }) {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex, jsx-a11y/prefer-tag-over-role -- It scrolls, so the keyboard must reach it.
    <pre role="group" aria-label={label} tabIndex={0}>
      {toYaml(value)}
    </pre>
  );
}

export function PatchCard({
  name,
  rule,
  method,
  contentType,
  body,
  note,
  status,
  refusal,
  result,
  changes,
  sameAs,
}: PatchResult) {
  return (
    <section className="patch-card" aria-label={name}>
      <header>
        <h3>{name}</h3>
        <p className="muted">
          <Prose>{rule}</Prose>
        </p>
      </header>
      <div className="stack">
        <div className="row">
          <span className="badge" data-tone={refusal ? 'bad' : 'good'}>
            {status} {refusal?.reason ?? 'OK'}
          </span>
          {sameAs && <span className="muted">Same result as {sameAs}</span>}
        </div>
        {refusal && (
          <p>
            <Prose>{refusal.message}</Prose>
          </p>
        )}
        {!refusal && changes.length === 0 && <p>Changes no field.</p>}
        {changes.length > 0 && (
          <ul className="changes">
            {changes.map((change) => (
              <Change key={change.label} {...change} />
            ))}
          </ul>
        )}
        {result && (
          <details>
            <summary>The object afterwards</summary>
            <Yaml label={`The object after ${name}`} value={result} />
          </details>
        )}
      </div>
      <div className="stack">
        <p>
          <span className="eyebrow">Sent as {method}</span>
          <code className="content-type">{contentType}</code>
        </p>
        <Yaml label={`The body of ${name}`} value={body} />
        {note && <p className="muted">{note}</p>}
      </div>
    </section>
  );
}
