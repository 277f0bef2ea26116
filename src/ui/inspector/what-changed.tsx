import { useMemo, useState } from 'react';
import type { KubeObject } from '../../apiserver/index.ts';
import { equal } from '../../json/json.ts';
import { isByWebhook, mutationsOf } from '../../trace/explain/admission.ts';
import { type Explanation, isRefused, isUnknown, type LostField, type TracedRequest } from '../../trace/trace.ts';
import { Segmented } from '../controls/segmented.tsx';
import { toYaml, withoutOwners } from '../editor/object-yaml.ts';
import { isWrite } from '../timeline/labels.ts';
import { Mutations } from './mutations.tsx';
import { YamlDiff } from './yaml-diff.tsx';

interface State {
  title: string;
  value: KubeObject | undefined;
}

function ObjectView({ title, value }: State) {
  if (!value) return <p className="muted">No object was read or changed.</p>;
  return (
    <div className="stack object-view">
      <h3 className="eyebrow">{title}</h3>
      <pre>{toYaml(withoutOwners(value))}</pre>
    </div>
  );
}

function ObjectDiff({ left, right }: { left: State; right: State }) {
  const [before, after] = useMemo(
    () => [left.value, right.value].map((value) => value && withoutOwners(value)),
    [left.value, right.value],
  );
  return <YamlDiff left={{ title: left.title, value: before }} right={{ title: right.title, value: after }} />;
}

function LostFields({ client, fields }: { client: string; fields: readonly LostField[] }) {
  return (
    <table className="lost-fields">
      <thead>
        <tr>
          {['Field', `${client} read`, 'Lost value', `${client} wrote`].map((title) => (
            <th key={title} className="eyebrow" scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {fields.map(({ path, read, overwritten, written }) => (
          <tr key={path}>
            {[path, read, overwritten, written].map((text, index) => (
              <td key={index}>{text ?? 'not set'}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A request that made several changes, such as the delete of a collection. */
function ChangeList({ changes }: Pick<TracedRequest, 'changes'>) {
  const line = ({ type, ref, object }: (typeof changes)[number]) =>
    `${type} ${ref.resource}/${ref.name} at rv ${object.metadata.resourceVersion}`;
  return <pre>{changes.map(line).join('\n')}</pre>;
}

const VIEWS = [
  { value: 'write', label: 'This write' },
  { value: 'missed', label: 'Since the read' },
] as const;

interface Props {
  request: TracedRequest;
  explanation: Explanation;
}

function StoredChange({ request, explanation }: Props) {
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('write');
  const { client, changes, lostUpdate } = request;
  const { read, current, stored } = explanation;
  const held = { title: 'What the server holds', value: current };
  const missed = read && !equal(read, current) && (
    <ObjectDiff left={{ title: `What ${client} read`, value: read }} right={held} />
  );

  const isUnlogged = [current, stored].some(isUnknown) || (request.isPartial && !isRefused(request));
  if (isUnlogged && stored && !isUnknown(stored))
    return <ObjectView title="Afterwards. The log lacks the version before" value={stored} />;
  if (isUnlogged) return <p className="muted">The log does not show the object at this moment.</p>;
  if (changes.length > 1 || (changes.length > 0 && isRefused(request))) return <ChangeList changes={changes} />;
  if (!isWrite(request) || isRefused(request) || !request.response) {
    const title = isWrite(request) ? 'Nothing changed. The server holds' : held.title;
    return missed || <ObjectView title={title} value={current} />;
  }
  const [change] = changes;
  const after = change?.type === 'DELETED' ? undefined : (change?.object ?? stored ?? current);
  return (
    <div className="stack">
      {lostUpdate && <LostFields client={client} fields={lostUpdate.fields} />}
      {missed && <Segmented label="Changes to show" options={VIEWS} value={view} onChange={setView} />}
      {(view === 'missed' && missed) || (
        <ObjectDiff
          left={{ title: 'Before', value: change ? change.previous : current }}
          right={{ title: change ? 'After' : 'After: no change', value: after }}
        />
      )}
    </div>
  );
}

export function WhatChanged(props: Props) {
  const mutations = mutationsOf(props.request);
  // Nearly every pod is changed by some built-in plugin, which is seldom what a person has come to see.
  const [view, setView] = useState(mutations.some(isByWebhook) ? 'admission' : 'store');
  if (mutations.length === 0) return <StoredChange {...props} />;
  const options = [
    { value: 'admission', label: 'By admission' },
    { value: 'store', label: 'In the store' },
  ];
  return (
    <div className="stack">
      <Segmented label="Where it changed" options={options} value={view} onChange={setView} />
      {view === 'admission' ? <Mutations mutations={mutations} /> : <StoredChange {...props} />}
    </div>
  );
}
