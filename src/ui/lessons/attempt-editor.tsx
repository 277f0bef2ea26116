import { useState } from 'react';
import { Deferred } from '../controls/deferred.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { Tabs } from '../controls/tabs.tsx';

const Composer = lazyPart(async () => (await import('../composer/composer.tsx')).Composer);
const ScenarioEditor = lazyPart(async () => (await import('../editor/scenario-editor.tsx')).ScenarioEditor);

const TABS = [
  { value: 'yaml', label: 'YAML' },
  { value: 'compose', label: 'Compose' },
] as const;

interface Props {
  source: string;
  /** The clients that may be changed. */
  edit: readonly string[];
  onChange: (source: string) => void;
}

export function AttemptEditor({ edit: [first = ''], ...props }: Props) {
  const [tab, setTab] = useState<(typeof TABS)[number]['value']>('yaml');
  return (
    <div className="card stack attempt-editor">
      <Tabs label="Scenario views" tabs={TABS} value={tab} onChange={setTab}>
        <Deferred key={tab} name="The editor">
          {tab === 'yaml' ? <ScenarioEditor {...props} opensAt={['clients', first]} /> : <Composer {...props} />}
        </Deferred>
      </Tabs>
    </div>
  );
}
