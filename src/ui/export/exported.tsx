import { useMemo, useState } from 'react';
import { playwrightTest } from '../../scenario/export/playwright.ts';
import { scriptOf } from '../../scenario/export/script.ts';
import { shellScript } from '../../scenario/export/shell.ts';
import { encodeLink, parseScenario, runScenario } from '../../scenario/index.ts';
import { secretsIn, withPlaceholders } from '../../scenario/secrets/source.ts';
import { setValue } from '../editor/document.ts';
import { Button } from '../controls/button.tsx';
import { CopyButton } from '../controls/copy-button.tsx';
import { SecretsWarning } from '../controls/copy-link.tsx';
import { download } from '../controls/download.ts';
import type { CurrentRun } from '../state/run.ts';
import type { Format } from './export-menu.tsx';
import { timelineSvg } from './svg.ts';
import './export.css';

function iframeOf({ scenario: { source, title }, trace: { order } }: CurrentRun): string {
  const src = new URL(`#/embed/${encodeLink({ source, order })}`, location.href).href;
  const frame = Object.assign(document.createElement('iframe'), {
    title: title || 'A kuberace run',
    width: '100%',
    height: '680',
  });
  return Object.assign(frame, { loading: 'lazy', src }).outerHTML;
}

const EXPORTERS: Record<Format, readonly [extension: string, write: (run: CurrentRun) => string]> = {
  scenario: ['yaml', ({ scenario, trace }) => setValue(scenario.source, ['order'], [...trace.order])],
  curl: ['sh', ({ scenario, trace }) => shellScript(scriptOf(scenario, trace.order), 'curl')],
  kubectl: ['sh', ({ scenario, trace }) => shellScript(scriptOf(scenario, trace.order), 'kubectl')],
  playwright: ['spec.ts', ({ scenario, trace }) => playwrightTest(scriptOf(scenario, trace.order))],
  svg: ['svg', ({ scenario, trace }) => timelineSvg(trace, scenario.title || 'A kuberace run')],
  embed: ['html', iframeOf],
};

function ExportedText({ format, run }: { format: Format; run: CurrentRun }) {
  const [extension, write] = EXPORTERS[format];
  const text = useMemo(() => write(run), [write, run]);
  return (
    <>
      <div className="row">
        <Button variant="primary" onClick={() => download(run.scenario.title, extension, text)}>
          Download
        </Button>
        <CopyButton text={() => text}>Copy</CopyButton>
      </div>
      {format === 'svg' ? (
        <img className="exported" src={`data:image/svg+xml,${encodeURIComponent(text)}`} alt="The timeline" />
      ) : (
        <textarea className="exported" aria-label="Exported text" readOnly value={text} />
      )}
    </>
  );
}

function runWithPlaceholders({ scenario: { source }, trace: { order } }: CurrentRun): CurrentRun {
  const scenario = parseScenario(withPlaceholders(source));
  return { scenario, ...runScenario(scenario, { order }) };
}

/** A run with secret values is shown only once the person has said what becomes of them. */
export function Exported({ format, run }: { format: Format; run: CurrentRun }) {
  const secrets = useMemo(() => secretsIn(run.scenario.source), [run]);
  const [chosen, setChosen] = useState<CurrentRun>();
  if (chosen || secrets.length === 0) return <ExportedText format={format} run={chosen ?? run} />;
  return (
    <>
      <SecretsWarning secrets={secrets} />
      <div className="row">
        <Button variant="primary" onClick={() => setChosen(runWithPlaceholders(run))}>
          Export with placeholders
        </Button>
        <Button onClick={() => setChosen(run)}>Export with the real values</Button>
      </div>
    </>
  );
}
