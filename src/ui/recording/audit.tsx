import { useDeferredValue, useMemo, useState } from 'react';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { type Conflict, conflictsIn } from '../../trace/audit/conflicts.ts';
import { narrow } from '../../trace/audit/narrow.ts';
import { type AuditLog, readAuditLog } from '../../trace/audit/to-recording.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { SearchInput } from '../controls/search-input.tsx';
import { pickTextFile, type TextFile } from '../controls/text-file.ts';
import { Header } from '../page/header.tsx';
import { useAuditLog } from '../state/files.ts';
import { ConflictSummary } from './conflict-summary.tsx';
import { RecordingView } from './recording-view.tsx';

function Incident({ name, log }: { name: string; log: AuditLog }) {
  const conflicts = useMemo(() => conflictsIn(log), [log]);
  const [typed, setTyped] = useState<{ filter: string; conflict?: Conflict }>({ filter: '' });
  const shown = useDeferredValue(typed);
  const { recording, places, notes } = useMemo(
    () => narrow(log, conflicts, shown.filter, shown.conflict?.at),
    [log, conflicts, shown],
  );
  const told = [...log.notes, ...notes];
  return (
    <>
      <ConflictSummary
        conflicts={conflicts}
        requests={log.events.length}
        onPick={(conflict) => setTyped({ filter: conflict.object, conflict })}
      />
      <RecordingView
        recording={recording}
        all={log.recording.exchanges}
        title={`Requests from ${name}`}
        empty="No request matches."
        opensOn={shown.conflict && places.indexOf(shown.conflict.at)}
        notes={told}
        status={
          <SearchInput
            label="Narrow the log"
            placeholder="Narrow it: alice, configmap/settings, 409"
            value={typed.filter}
            onChange={(filter) => setTyped({ filter })}
          />
        }
      />
    </>
  );
}

function Log({ file: { name, text } }: { file: TextFile }) {
  const log = useMemo(() => orMistake(() => readAuditLog(text)), [text]);
  if (!(log instanceof ScenarioError)) return <Incident name={name} log={log} />;
  return (
    <Callout tone="bad" role="alert">
      <p>
        {name} cannot be shown. {log.message}
      </p>
    </Callout>
  );
}

export function Audit() {
  const { file } = useAuditLog();
  return (
    <>
      <Header />
      <main className="stack recording">
        <title>Audit log · kuberace</title>
        <div className="row">
          <h1>{file?.name ?? 'An incident from an audit log'}</h1>
          <Button small onClick={() => pickTextFile((picked) => useAuditLog.setState({ file: picked }))}>
            Choose a log…
          </Button>
          <span className="muted">Or drop one here. It is read in this tab, and is neither sent nor stored.</span>
        </div>
        {file && <Log key={`${file.name} ${file.text.length}`} file={file} />}
      </main>
    </>
  );
}
