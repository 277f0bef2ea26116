import { useDeferredValue, useMemo, useState } from 'react';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { readAuditEvents } from '../../trace/audit/events.ts';
import { recordingOfAudit } from '../../trace/audit/to-recording.ts';
import { Header } from '../page/header.tsx';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { SearchInput } from '../controls/search-input.tsx';
import { pickTextFile, type TextFile } from '../controls/text-file.ts';
import { useAuditLog } from '../state/files.ts';
import { RecordingView } from './recording-view.tsx';

function Incident({ name, log }: { name: string; log: ReturnType<typeof readAuditEvents> }) {
  const [typed, setTyped] = useState('');
  const filter = useDeferredValue(typed);
  const { recording, notes } = useMemo(() => recordingOfAudit(log.events, filter), [log, filter]);
  const told = [...log.notes, ...notes];
  return (
    <>
      {told.length > 0 && (
        <Callout tone="accent">
          <p>{told.join(' ')}</p>
        </Callout>
      )}
      <RecordingView
        recording={recording}
        title={`Requests from ${name}`}
        empty="No request matches."
        status={
          <SearchInput
            label="Narrow the log"
            placeholder="Narrow the log to a user, a kind or a name"
            value={typed}
            onChange={setTyped}
          />
        }
      />
    </>
  );
}

function Log({ file: { name, text } }: { file: TextFile }) {
  const log = useMemo(() => orMistake(() => readAuditEvents(text)), [text]);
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
          <span className="muted">Or drop one here. It is read in this tab, and sent nowhere.</span>
        </div>
        {file && <Log key={file.name} file={file} />}
      </main>
    </>
  );
}
