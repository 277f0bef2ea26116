import { useState } from 'react';
import { Deferred } from '../controls/deferred.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { Menu } from '../controls/menu.tsx';
import { keepConsoleRequests } from '../state/console-steps.ts';
import { useRun } from '../state/run.ts';
import { useWork } from '../state/work.ts';

const Exported = lazyPart(async () => (await import('./exported.tsx')).Exported);

const FORMATS = [
  { format: 'scenario', label: 'Scenario file', hint: 'With this order, for the command line or for later' },
  { format: 'curl', label: 'curl script', hint: 'Sends these requests to a server' },
  { format: 'kubectl', label: 'kubectl script', hint: 'Sends them to your current context' },
  { format: 'playwright', label: 'Playwright test', hint: 'Uses the kuberace fixture' },
  { format: 'svg', label: 'SVG picture', hint: 'The timeline, for slides and docs' },
  { format: 'embed', label: 'Embed', hint: 'An iframe for a blog' },
] as const;

export type Format = (typeof FORMATS)[number]['format'];

export function ExportMenu() {
  const [chosen, setChosen] = useState<(typeof FORMATS)[number]>();
  const run = useRun((shown) => shown.run);
  const hasMistake = useWork(({ error }) => error !== undefined);
  function choose(format: typeof chosen) {
    keepConsoleRequests();
    setChosen(format);
  }
  return (
    <>
      <Menu disabled={!run || hasMistake} items={FORMATS.map((item) => ({ ...item, onSelect: () => choose(item) }))}>
        Export
      </Menu>
      {chosen && run && (
        <Dialog wide title={chosen.label} onClose={() => setChosen(undefined)}>
          <Deferred name="The export">
            <Exported format={chosen.format} run={run} />
          </Deferred>
        </Dialog>
      )}
    </>
  );
}
