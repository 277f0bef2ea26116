import { useState } from 'react';
import { Button } from '../controls/button.tsx';
import { takeLesson } from '../state/links.ts';
import { Deferred } from '../controls/deferred.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { Prose } from '../controls/prose.tsx';
import { Tabs } from '../controls/tabs.tsx';
import { useRun } from '../state/run.ts';
import { editText, useWork } from '../state/work.ts';
import { requestOf } from '../timeline/cursor.ts';
import { UndoButtons } from './undo-buttons.tsx';

const Composer = lazyPart(async () => (await import('../composer/composer.tsx')).Composer);
const ScenarioEditor = lazyPart(async () => (await import('../editor/scenario-editor.tsx')).ScenarioEditor);

const TABS = [
  { value: 'compose', label: 'Compose' },
  { value: 'yaml', label: 'YAML' },
] as const;

export function ScenarioHeading() {
  const scenario = useWork((work) => work.scenario);
  const title = scenario?.title || 'Untitled scenario';
  return (
    <div className="scenario-heading">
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
  const [tab, setTab] = useState<(typeof TABS)[number]['value']>('compose');
  const source = useWork(({ draft }) => draft.text);
  const opened = useWork((work) => work.opened);
  const trace = useRun(({ run }) => (run?.scenario.source === source ? run.trace : undefined));
  const selected = useRun(({ cursor }) => trace && requestOf(trace, cursor.selected)?.step);
  const View = tab === 'compose' ? Composer : ScenarioEditor;
  return (
    <section className="scenario-pane" data-view={tab} aria-label="Scenario">
      <Tabs label="Scenario views" tabs={TABS} value={tab} onChange={setTab} actions={<UndoButtons />}>
        <Deferred key={`${tab} ${opened}`} name="The editor">
          <View source={source} onChange={editText} trace={trace} selected={selected} />
        </Deferred>
      </Tabs>
    </section>
  );
}
