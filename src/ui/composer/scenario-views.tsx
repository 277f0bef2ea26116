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

const TERMINAL = { value: 'terminal', label: 'Terminal' } as const;

type View = (typeof TABS)[number]['value'] | typeof TERMINAL.value;

interface Props extends ScenarioProps {
  first: View;
  className: string;
  /** Changes when another scenario takes this one's place, so that the editor starts afresh. */
  edition?: number;
  actions?: ReactNode;
  /** A third view. A scenario whose `first` view it is opens in it. */
  terminal?: ReactNode;
}

/** A scenario as a form or as text. */
export function ScenarioViews({ first, className, edition, actions, terminal, ...editor }: Props) {
  const [tab, setTab] = useState(first);
  const [shown, setShown] = useState(edition);
  if (edition !== shown) {
    setShown(edition);
    if (first === 'terminal' || tab === 'terminal') setTab(first);
  }
  const Editor = tab === 'compose' ? Composer : ScenarioEditor;
  return (
    <section className={className} data-view={tab} aria-label="Scenario">
      <Tabs
        label="Scenario views"
        tabs={terminal ? [...TABS, TERMINAL] : TABS}
        value={tab}
        onChange={setTab}
        actions={actions}
      >
        <Deferred key={`${tab} ${edition}`} name="The editor">
          {tab === 'terminal' ? terminal : <Editor {...editor} />}
        </Deferred>
      </Tabs>
    </section>
  );
}
