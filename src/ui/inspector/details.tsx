// The inspector's tabs.
import { useState } from 'react';
import { type ClusterState, keyOf, type KubeObject } from '../../apiserver/index.ts';
import { objectsAt } from '../../trace/inspect.ts';
import type { Explanation, Trace, TracedRequest } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Deferred } from '../controls/deferred.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { Tabs } from '../controls/tabs.tsx';
import { isWrite, reasonOf } from '../timeline/labels.ts';
import { WhatChanged } from './what-changed.tsx';

const Message = lazyPart(async () => (await import('./message.tsx')).Message);
const FieldOwners = lazyPart(async () => (await import('../owners/field-owners.tsx')).FieldOwners);
const ComparePatchTypes = lazyPart(async () => (await import('../compare/compare-patch-types.tsx')).ComparePatchTypes);

export type DetailTab = 'changed' | 'request' | 'response' | 'owners';

interface Props {
  trace: Trace;
  move: number;
  request: TracedRequest;
  explanation: Explanation;
  tab: DetailTab;
  onTab: (tab: DetailTab) => void;
  urgesCompare: boolean;
  cluster?: ClusterState;
}

function Panel({ trace, move, request, explanation, tab }: Props) {
  const { request: sent, response, changes } = request;
  if (tab === 'changed') return <WhatChanged key={request.index} request={request} explanation={explanation} />;
  if (tab === 'request')
    return <Message first={`${sent.method} ${sent.path}`} headers={sent.headers} body={sent.body} />;
  if (tab === 'response') {
    if (!response) return <p className="muted">The server has not answered.</p>;
    return (
      <Message first={`${response.status} ${reasonOf(request)}`} headers={response.headers} body={response.body} />
    );
  }
  const key = request.object ?? (changes[0] && keyOf(changes[0].ref));
  const object = objectsAt(trace, move + 1).get(key ?? '');
  if (!object) return <p className="muted">No single object is stored for this request at this point.</p>;
  const conflicts = response?.status === 409 ? explanation.fields : [];
  return <FieldOwners object={object} lanes={trace.lanes.map(({ name }) => name)} conflicts={conflicts} />;
}

function Compare({ urged, ...compared }: { objects: KubeObject[]; cluster?: ClusterState; urged: boolean }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant={urged ? 'primary' : 'quiet'} small className="compare-button" onClick={() => setOpen(true)}>
        Compare patch types
      </Button>
      {open && (
        <Dialog wide title="Compare patch types" onClose={() => setOpen(false)}>
          <Deferred name="The comparison">
            <ComparePatchTypes {...compared} />
          </Deferred>
        </Dialog>
      )}
    </>
  );
}

export function Details(props: Props) {
  const { request, tab, onTab } = props;
  const tabs = [
    { value: 'changed', label: isWrite(request) ? 'What changed' : 'Object' },
    { value: 'request', label: 'Request' },
    { value: 'response', label: 'Response' },
    { value: 'owners', label: 'Field owners' },
  ] as const;
  const object = request.current ?? request.changes[0]?.object;
  return (
    <Tabs
      label="Details"
      tabs={tabs}
      value={tab}
      onChange={onTab}
      actions={<Compare objects={object ? [object] : []} cluster={props.cluster} urged={props.urgesCompare} />}
    >
      <Deferred key={tab} name="This view">
        <Panel {...props} />
      </Deferred>
    </Tabs>
  );
}
