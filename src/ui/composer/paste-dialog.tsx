import { useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { create } from 'zustand';
import { objectIn } from '../../json/loose.ts';
import { withoutSecrets } from '../../scenario/import/index.ts';
import { Placeholders, secretHolders } from '../../scenario/secrets/placeholders.ts';
import { counted, listed } from '../../text/wording.ts';
import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Checkbox, Select } from '../controls/inputs.tsx';
import { Prose } from '../controls/prose.tsx';
import { pickTextFile } from '../controls/text-file.ts';
import { nameOf } from './address.ts';
import { addClient } from './client-edits.ts';
import { append } from './edits.ts';
import { useForm } from './form.ts';
import { addPasted } from './object-edits.ts';
import { readPasted, type Use } from './pasted.ts';
import { Summary } from './row.tsx';
import { StepSummary } from './step-list.tsx';
import { stepsPath } from './steps.ts';

const USES = [
  ['given', 'Starting objects'],
  ['apply', 'Steps that apply them'],
  ['create', 'Steps that create them'],
  ['put', 'Steps that PUT them'],
] as const;

const EXAMPLE = `kubectl scale deployment/web --replicas=3

curl -X PATCH $SERVER/api/v1/namespaces/default/configmaps/counter \\
  -H 'Content-Type: application/merge-patch+json' \\
  -d '{"data": {"count": "5"}}'

or manifests, in YAML or JSON`;

/** It outlasts the dialog, so that a stray Escape loses nothing. */
const usePastedText = create<string>(() => '');
const setText = (text: string) => usePastedText.setState(text, true);

/** One for all pastes, so that a value gets the same placeholder each time. */
const placeholders = new Placeholders();

export function PasteDialog({ onClose }: { onClose: () => void }) {
  const { outline, get, edit } = useForm();
  const area = useRef<HTMLTextAreaElement>(null);
  const text = usePastedText();
  const [use, setUse] = useState<Use>('given');
  const [client, setClient] = useState('');
  const deferred = useDeferredValue(text);
  const [keepsSecrets, setKeepsSecrets] = useState(false);
  const pasted = useMemo(() => readPasted(deferred, use, outline), [deferred, use, outline]);
  const { notes, error } = pasted;
  const secrets = useMemo(
    () => secretHolders([...pasted.manifests.map(({ object }) => object), ...pasted.steps]),
    [pasted],
  );
  const { manifests, steps } = pasted;
  const objects = use === 'given' ? manifests : [];
  const count = steps.length + objects.length;
  useEffect(() => area.current?.focus(), []);

  function add() {
    placeholders.avoid([...outline.manifests.map(({ value }) => value), get(['clients']) ?? null]);
    const added = keepsSecrets ? pasted : withoutSecrets(pasted, placeholders);
    edit((draft) => {
      if (steps.length === 0) return addPasted(draft, outline, added.manifests);
      const name = client || addClient(draft);
      return append(draft, stepsPath(name, draft.get(['clients', name])), ...added.steps);
    });
    setText('');
    onClose();
  }

  return (
    <Dialog title="Paste commands or manifests" onClose={onClose}>
      <textarea
        ref={area}
        className="input code paste-area"
        aria-label="Text to paste"
        placeholder={EXAMPLE}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <div className="stack" aria-live="polite">
        {error && (
          <Callout tone="bad">
            <p>
              <Prose>{error}</Prose>
            </p>
          </Callout>
        )}
        {count > 0 && (
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it.
          <ul className="form-card paste-preview" aria-label="What will be added" tabIndex={0}>
            {steps.map((step, index) => (
              <li key={index}>
                <StepSummary step={step} />
              </li>
            ))}
            {objects.map(({ object }, index) => (
              <li key={index}>
                <Summary badge={object.kind} text={nameOf(object)} />
              </li>
            ))}
          </ul>
        )}
        {notes.length > 0 && (
          <Callout tone="warn">
            {notes.map((note) => (
              <p key={note}>
                <Prose>{note}</Prose>
              </p>
            ))}
          </Callout>
        )}
      </div>
      {secrets.length > 0 && (
        <Checkbox
          label={`Keep the real values of ${listed(secrets)}`}
          hint="Otherwise each becomes a placeholder, so that no link or export can give it away."
          checked={keepsSecrets}
          onChange={setKeepsSecrets}
        />
      )}
      <div className="form-fields paste-choices">
        {manifests.length > 0 && <Select label="Add as" value={use} options={USES} onChange={setUse} />}
        {steps.length > 0 && (
          <Select
            label="Sent by"
            value={client}
            options={[
              ['', 'A new client'],
              ...Object.keys(objectIn(get(['clients']))).map((name) => [name, name] as const),
            ]}
            onChange={setClient}
          />
        )}
      </div>
      <div className="row paste-footer">
        <Button onClick={() => pickTextFile((file) => setText(file.text))}>Open a file…</Button>
        <Button variant="primary" disabled={count === 0 || text !== deferred} onClick={add}>
          {count === 0 ? 'Add' : `Add ${counted(count, steps.length > 0 ? 'step' : 'object')}`}
        </Button>
      </div>
    </Dialog>
  );
}
