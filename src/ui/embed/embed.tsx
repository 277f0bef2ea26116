import './embed.css';
import { type Link, parseScenario } from '../../scenario/index.ts';
import { Linked } from '../page/linked.tsx';
import type { PageProps } from '../page/page.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { ShownRun } from '../results/shown-run.tsx';

const read = ({ source }: Link) => parseScenario(source);

/** One run, for a frame in someone else's page. It needs no service worker, which such a frame may be denied. */
export function Embed({ rest }: PageProps) {
  return (
    <Linked fragment={rest} read={read}>
      {(scenario, { order }) => (
        <main className="stack embed">
          <title>{`${scenario.title || 'A run'} · kuberace`}</title>
          <div className="row">
            <h1>{scenario.title || 'A run'}</h1>
            <a href={`#${rest}`} target="_blank">
              Open in kuberace
            </a>
          </div>
          <ShownRun scenario={scenario} order={order}>
            {(viewed) => <Inspector {...viewed} brief />}
          </ShownRun>
        </main>
      )}
    </Linked>
  );
}
