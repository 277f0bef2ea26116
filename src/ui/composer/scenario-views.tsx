import { type ReactNode, useState } from 'react';
import { Deferred } from '../controls/deferred.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { Tabs } from '../controls/tabs.tsx';
import type { ScenarioProps } from '../editor/scenario-editor.tsx';

const Composer = lazyPart(async () => (await import('./composer.tsx')).Composer);
const ScenarioEditor = lazyPart(async () => (await import('../editor/scenario-editor.tsx')).ScenarioEditor);

const TABS = [
  { value: 'compose', label: 'Compose' },
  { value: 'yaml', label: 'YAML' },
] as const;

type View = (typeof TABS)[number]['value'];

interface Props extends ScenarioProps {
  first: View;
  className: string;
  /** Changes when another scenario takes this one's place, so that the editor starts afresh. */
  edition?: number;
  actions?: ReactNode;
}

/** A scenario as a form or as text. */
export function ScenarioViews({ first, className, edition, actions, ...editor }: Props) {
  const [tab, setTab] = useState(first);
  const Editor = tab === 'compose' ? Composer : ScenarioEditor;
  return (
    <section className={className} data-view={tab} aria-label="Scenario">
      <Tabs label="Scenario views" tabs={TABS} value={tab} onChange={setTab} actions={actions}>
        <Deferred key={`${tab} ${edition}`} name="The editor">
          <Editor {...editor} />
        </Deferred>
      </Tabs>
    </section>
  );
}
