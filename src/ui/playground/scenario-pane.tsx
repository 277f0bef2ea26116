import type { Scenario } from '../../scenario/index.ts';
import { ScenarioViews } from '../composer/scenario-views.tsx';
import { Button } from '../controls/button.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { Prose } from '../controls/prose.tsx';
import firstRace from '../starters/first-race.yaml?raw';
import kubectlStart from '../starters/kubectl.yaml?raw';
import { takeLesson } from '../state/links.ts';
import { useRun } from '../state/run.ts';
import { editText, openWork, useWork } from '../state/work.ts';
import { requestOf } from '../timeline/cursor.ts';
import { UndoButtons } from './undo-buttons.tsx';
import { useSteadyHeight } from './use-steady-height.ts';

const Terminal = lazyPart(async () => (await import('../terminal/terminal.tsx')).Terminal);

/** Nothing in it needs the format: it has only commands, or is a running cluster with clients that wait for them. */
function isAllKubectl({ clients, server }: Scenario): boolean {
  const steps = clients.flatMap((client) => client.steps);
  return steps.length > 0 ? steps.every(({ kind }) => kind === 'kubectl') : clients.length > 0 && !!server.workloads;
}

export function ScenarioHeading() {
  const isFirstRace = useWork(({ draft }) => draft.text === firstRace);
  const scenario = useWork((work) => work.scenario);
  const heading = useSteadyHeight();
  const title = scenario?.title || 'Untitled scenario';
  return (
    <div ref={heading} className="scenario-heading">
      <title>{`${title} · kuberace`}</title>
      <h1>{title}</h1>
      {scenario?.description && (
        <p className="muted">
          <Prose>{scenario.description}</Prose>
        </p>
      )}
      {isFirstRace && (
        <Button variant="link" onClick={() => openWork({ text: kubectlStart })}>
          Or start from kubectl, on a running cluster
        </Button>
      )}
      {scenario?.lesson && (
        <Button small icon="play" onClick={takeLesson}>
          Take the lesson
        </Button>
      )}
    </div>
  );
}

export function ScenarioPane() {
  const source = useWork(({ draft }) => draft.text);
  const order = useWork(({ draft }) => draft.order);
  const isTyped = useWork(({ scenario }) => !!scenario && isAllKubectl(scenario));
  const opened = useWork((work) => work.opened);
  const trace = useRun(({ run }) => (run?.scenario.source === source ? run.trace : undefined));
  const selected = useRun(({ cursor }) => trace && requestOf(trace, cursor.selected)?.step);
  return (
    <ScenarioViews
      {...{ source, order, trace, selected }}
      className="scenario-pane"
      first={isTyped ? 'terminal' : 'compose'}
      terminal={<Terminal />}
      teaches
      edition={opened}
      actions={<UndoButtons />}
      onChange={editText}
    />
  );
}
