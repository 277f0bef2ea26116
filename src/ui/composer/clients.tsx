import { isObject, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { Button } from '../controls/button.tsx';
import { Checkbox, TextInput, type TextProps } from '../controls/inputs.tsx';
import { textOf, valueAt } from '../editor/paths.ts';
import { targetsIn } from '../editor/scenario-shape.ts';
import { laneColour } from '../theme/colours.ts';
import { addClient, removeClient, renameClient, setClientOption, setCopies } from './client-edits.ts';
import { parseInput, showInput } from './fields.tsx';
import { useForm } from './form.ts';
import { FormRow, RemoveButton, Section } from './row.tsx';
import { AddControlStep, AddRequest, StepList } from './step-list.tsx';
import { stepsPath } from './steps.ts';

const copiesOf = ({ copies }: JsonObject) => (typeof copies === 'number' ? copies : 1);

function ClientFields({ name }: { name: string }) {
  const { outline, get, edit, editClients } = useForm();
  const path = ['clients', name];
  const client = objectIn(get(path));
  const { objects, collections } = targetsIn(outline);
  const reconciled = typeof client.reconcile === 'string' ? client.reconcile : valueAt(client, ['reconcile', 'for']);

  const option = (key: SourcePath, props: TextProps, list?: boolean) => (
    <TextInput
      {...props}
      value={showInput(valueAt(client, key), list)}
      onCommit={(text) =>
        edit((draft) => {
          if (key[0] === 'reconcile') draft.set([...path, 'reconcile', 'for'], reconciled);
          setClientOption(draft, name, key, parseInput(text, list));
        })
      }
    />
  );

  function refuseName(text: string) {
    if (text === '') return 'A client needs a name.';
    if (text.includes(':')) return 'A name cannot have a colon.';
    return text !== name && get(['clients', text]) !== undefined ? 'Another client has this name.' : undefined;
  }

  function refuseCopies(text: string) {
    const isCount = text === '' || (/^[1-9]\d*$/.test(text) && Number(text) <= LIMITS.copies);
    return isCount ? undefined : `A number from 1 to ${LIMITS.copies}.`;
  }

  const rename = (text: string) => editClients((draft) => renameClient(draft, name, text), ['clients', text]);

  function reconcile(target: string) {
    const key =
      target && client.reconcile && typeof client.reconcile === 'object' ? ['reconcile', 'for'] : ['reconcile'];
    edit((draft) => setClientOption(draft, name, key, target || undefined));
  }

  return (
    <>
      <TextInput label="Name" value={name} refuse={refuseName} onCommit={rename} />
      <TextInput
        label="Copies (×N)"
        placeholder="1"
        value={textOf(client.copies)}
        refuse={refuseCopies}
        onCommit={(text) => editClients((draft) => setCopies(draft, name, parseInput(text)), path)}
      />
      {option(isObject(client.user) ? ['user', 'name'] : ['user'], {
        label: 'Acts as the user',
        placeholder: 'the administrator',
        wide: true,
      })}
      {option(
        ['cache'],
        { label: 'Reads through a cache of', placeholder: 'nothing', suggestions: collections, wide: true },
        true,
      )}
      <TextInput
        wide
        label="Runs its steps on each change to"
        placeholder="nothing: it runs once"
        suggestions={[...collections, ...objects]}
        value={textOf(reconciled)}
        onCommit={reconcile}
      />
      {reconciled !== undefined && (
        <>
          {option(
            ['reconcile', 'owns'],
            { label: 'And to what that owns', placeholder: 'pods', suggestions: collections, wide: true },
            true,
          )}
          {option(['reconcile', 'when'], {
            label: 'Only for updates where (CEL)',
            placeholder: 'new.spec != old.spec',
            wide: true,
          })}
        </>
      )}
      <Checkbox
        label="Background"
        hint="Its timers do not keep the run going."
        checked={client.background === true}
        onChange={(on) => edit((draft) => setClientOption(draft, name, ['background'], on || undefined))}
      />
      <div className="form-actions">
        <AddControlStep list={stepsPath(name, get(path))} />
        <Button small variant="quiet" onClick={() => edit((draft) => ['clients', addClient(draft, name)])}>
          Duplicate
        </Button>
        <RemoveButton path={path} onRemove={() => editClients((draft) => removeClient(draft, name), undefined)} />
      </div>
    </>
  );
}

function ClientCard({ name, lane }: { name: string; lane: number }) {
  const written = useForm().get(['clients', name]);
  const client = objectIn(written);
  const list = stepsPath(name, written);
  const traits = [
    client.copies !== undefined && `×${textOf(client.copies)}`,
    client.cache && 'cache',
    client.reconcile && 'reconcile',
  ];
  const summary = (
    <>
      <span className="dot" style={{ color: laneColour(lane) }} />
      <b className="form-row-text">{name}</b>
      {traits.map(
        (trait) =>
          trait && (
            <span key={textOf(trait)} className="badge" data-tone="accent">
              {' '}
              {textOf(trait)}
            </span>
          ),
      )}
    </>
  );
  return (
    <fieldset className="form-card client" aria-label={name}>
      <FormRow path={['clients', name]} summary={summary} actions={<AddRequest list={list} />}>
        <ClientFields name={name} />
      </FormRow>
      <StepList list={list} />
    </fieldset>
  );
}

export function Clients({ onPaste }: { onPaste: () => void }) {
  const { get, edit } = useForm();
  const clients = Object.entries(objectIn(get(['clients'])));
  const laneOf = (index: number) =>
    clients.slice(0, index).reduce((sum, [, client]) => sum + copiesOf(objectIn(client)), 0);
  return (
    <Section title="Clients">
      {clients.map(([name], index) => (
        <ClientCard key={index} name={name} lane={laneOf(index)} />
      ))}
      <div className="row">
        <Button small icon="plus" aria-label="Add a client" onClick={() => edit((draft) => void addClient(draft))}>
          Client
        </Button>
        <Button small onClick={onPaste}>
          Paste commands or YAML
        </Button>
      </div>
    </Section>
  );
}
