import { ScenarioViews } from '../composer/scenario-views.tsx';
import { Button } from '../controls/button.tsx';
import { Prose } from '../controls/prose.tsx';
import { takeLesson } from '../state/links.ts';
import { useRun } from '../state/run.ts';
import { editText, useWork } from '../state/work.ts';
import { requestOf } from '../timeline/cursor.ts';
import { UndoButtons } from './undo-buttons.tsx';
import { useSteadyHeight } from './use-steady-height.ts';

export function ScenarioHeading() {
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
  const opened = useWork((work) => work.opened);
  const trace = useRun(({ run }) => (run?.scenario.source === source ? run.trace : undefined));
  const selected = useRun(({ cursor }) => trace && requestOf(trace, cursor.selected)?.step);
  return (
    <ScenarioViews
      {...{ source, order, trace, selected }}
      className="scenario-pane"
      first="compose"
      edition={opened}
      actions={<UndoButtons />}
      onChange={editText}
    />
  );
}
