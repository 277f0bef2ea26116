import { useState } from 'react';
import { encodeLink } from '../../scenario/index.ts';
import { toScenario } from '../../scenario/recording/to-scenario.ts';
import { ScenarioError } from '../../text/error.ts';
import { type Recording, stretchOf } from '../../trace/recording.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { CopyLink } from '../controls/copy-link.tsx';
import { download } from '../controls/download.ts';
import { Checkbox } from '../controls/inputs.tsx';

interface Props {
  recording: Recording;
  title: string;
  /** The index of the request that is selected on the timeline. */
  selected: number | undefined;
}

const linkTo = (source: string) => new URL(`#${encodeLink({ source })}`, location.href).href;

export function SaveStretch({ recording, title, selected = 0 }: Props) {
  const count = recording.exchanges.length;
  const [typed, setTyped] = useState({ From: '', To: '' });
  const [told, setTold] = useState<{ tone: 'warn' | 'bad'; sentences: readonly string[] }>();
  const [keepsSecrets, setKeepsSecrets] = useState(false);
  const hasSecrets = recording.exchanges.some(({ request }) => /\/(secrets|token)/.test(request.path));
  const [from, to] = [Number(typed.From || 1), Number(typed.To || count)];

  function save<T>(deliver: (source: string) => T, keepSecrets = keepsSecrets): T | undefined {
    try {
      if (!(Number.isInteger(from + to) && from >= 1 && from <= to && to <= count))
        throw new ScenarioError(`From and To are requests 1 to ${count}, and From cannot come after To.`);
      const { source, notes } = toScenario(stretchOf(recording, from - 1, to), title, { keepSecrets });
      setTold({ tone: 'warn', sentences: notes });
      return deliver(source);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      setTold({ tone: 'bad', sentences: [`Nothing was saved. ${error.reason}`] });
      return undefined;
    }
  }

  return (
    <section className="card stack stretch" aria-label="Save a stretch">
      <h2 className="eyebrow">Save a stretch</h2>
      <p className="muted">As a scenario, these requests can be reordered, fixed, and tried in every order.</p>
      {(['From', 'To'] as const).map((end) => (
        <div key={end} className="row">
          <label>
            {end}
            <input
              className="input"
              type="number"
              min={1}
              max={count}
              placeholder={String(end === 'From' ? 1 : count)}
              value={typed[end]}
              onChange={(event) => setTyped({ ...typed, [end]: event.target.value })}
            />
          </label>
          <Button small onClick={() => setTyped({ ...typed, [end]: String(selected + 1) })}>
            {end === 'From' ? 'Start' : 'End'} at the selected request
          </Button>
        </div>
      ))}
      {hasSecrets && (
        <Checkbox
          label="Keep the real values of Secrets"
          hint="Otherwise each becomes a placeholder."
          checked={keepsSecrets}
          onChange={(checked) => {
            setKeepsSecrets(checked);
            // The notes name the Secrets before anything is opened or downloaded.
            save(() => undefined, checked);
          }}
        />
      )}
      <div className="row">
        <Button variant="primary" onClick={() => save((source) => open(linkTo(source), '_blank', 'noopener'))}>
          Open in the playground
        </Button>
        <CopyLink link={() => save(linkTo)} />
        <Button onClick={() => save((source) => download(title, 'yaml', source))}>Download</Button>
      </div>
      {told?.sentences[0] && (
        <Callout tone={told.tone} role="alert">
          {told.sentences.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </Callout>
      )}
    </section>
  );
}
