import { useEffect, useRef, useState } from 'react';
import { listStored } from '../../apiserver/index.ts';
import type { Scenario } from '../../scenario/index.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { loadMonaco } from '../editor/load-monaco.ts';
import { type CurrentRun, setCursor, useRun } from '../state/run.ts';
import { useWork } from '../state/work.ts';
import { addTypist, isOpenOn, startFromHere, submit } from './actions.ts';
import { OpenEditor } from './open-editor.tsx';
import { Prompt } from './prompt.tsx';
import { useTerminal } from './state.ts';
import { laneStyle, Transcript } from './transcript.tsx';
import './terminal.css';

/** A copy or a reconcile loop would run a typed command more than once. */
const typistsOf = ({ clients }: Scenario) =>
  clients.filter(({ name, family, reconcile }) => name === family && !reconcile).map(({ name }) => name);

/** Commands that suit what the cluster holds. */
function examplesFor({ cluster }: CurrentRun): string[] {
  const [deployment] = listStored(cluster, 'apps', 'deployments', 'default');
  const configMap = listStored(cluster, '', 'configmaps', 'default').find(({ ref }) => ref.name !== 'kube-root-ca.crt');
  const [workload, settings] = [`deployment/${deployment?.ref.name}`, `configmap/${configMap?.ref.name}`];
  if (deployment)
    return [`edit ${workload}`, `scale ${workload} --replicas=3`, `rollout restart ${workload}`, 'get pods'];
  if (configMap) return [`get ${settings} -o yaml`, `edit ${settings}`, `label ${settings} team=blue`];
  return ['create deployment web --image=nginx:1.27 --replicas=2', 'apply -f -', 'get nodes'];
}

function Welcome({ run, onPick }: { run: CurrentRun; onPick: (line: string) => void }) {
  return (
    <div className="terminal-welcome">
      <p className="muted">Each command becomes a step, and its requests appear on the timeline. Try:</p>
      {examplesFor(run).map((example) => (
        <button key={example} type="button" onClick={() => onPick(`kubectl ${example}`)}>
          kubectl {example}
        </button>
      ))}
    </div>
  );
}

export function Terminal() {
  const { run, trace, cursor } = useRun();
  const hasMistake = useWork(({ error }) => error !== undefined);
  const { client: chosen, editors, history } = useTerminal();
  const [text, setText] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(loadMonaco, []);
  if (!run || !trace || hasMistake) return <p className="muted">The terminal is back once the scenario is mended.</p>;

  const typists = typistsOf(run.scenario);
  const client = typists.find((name) => name === chosen) ?? typists[0];
  const commands = trace.commands ?? [];
  function editorOf(name: string) {
    const editing = editors.get(name);
    return editing && ('waiting' in editing || commands.some((command) => isOpenOn(editing, command)))
      ? editing
      : undefined;
  }
  const editing = client === undefined ? undefined : editorOf(client);
  const recallable = history.length > 0 ? history : commands.map(({ line }) => `kubectl ${line}`);
  const focusPrompt = () => requestAnimationFrame(() => field.current?.focus());
  function pick(name: string): void {
    useTerminal.setState({ client: name });
    focusPrompt();
  }

  return (
    <div className="terminal" style={client === undefined ? undefined : laneStyle(trace, client)}>
      <div className="row terminal-bar">
        <fieldset className="row" aria-label="Who types">
          {typists.map((name) => (
            <Button
              key={name}
              small
              aria-pressed={name === client}
              style={laneStyle(trace, name)}
              onClick={() => pick(name)}
            >
              {name}
              {editorOf(name) && <small>editing</small>}
            </Button>
          ))}
          <IconButton icon="plus" label="Add a client" onClick={addTypist} />
        </fieldset>
        {commands.length > 0 && (
          <Button
            small
            variant="quiet"
            icon="first"
            title="Make the cluster as it is now the start, and clear the steps. Then only what you type next races."
            onClick={startFromHere}
          >
            Start from here
          </Button>
        )}
      </div>
      <Transcript trace={trace} cursor={cursor} onCursor={setCursor}>
        {client === undefined ? (
          <p className="muted">Add a client to type as.</p>
        ) : (
          <Welcome
            run={run}
            onPick={(line) => {
              setText(line);
              focusPrompt();
            }}
          />
        )}
      </Transcript>
      {client !== undefined &&
        (editing ? (
          <OpenEditor key={client} {...{ client, editing }} cluster={run.cluster} onClosed={focusPrompt} />
        ) : (
          <Prompt
            {...{ client, text, field }}
            cluster={run.cluster}
            history={recallable}
            onText={setText}
            onSubmit={(typed) => submit(client, typed)}
          />
        ))}
    </div>
  );
}
