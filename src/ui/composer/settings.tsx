import { Fragment } from 'react';
import type { Concurrency, Quirk } from '../../apiserver/index.ts';
import type { ControllerName } from '../../controllers/names.ts';
import { isObject, type Json } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import type { FAULTS as NAMED_FAULTS } from '../../trace/trace.ts';
import { Button } from '../controls/button.tsx';
import { Checkbox, Select, TextInput } from '../controls/inputs.tsx';
import type { Draft } from '../editor/document.ts';
import { itemsOf, textOf } from '../editor/paths.ts';
import { append } from './edits.ts';
import { parseInput, showInput, TextField, YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { FormRow, Section, Summary } from './row.tsx';

const POLICIES: [Concurrency, string][] = [
  ['locked', 'Locked: one write at a time'],
  ['unlocked', 'Unlocked: nothing guards a write'],
  ['optimistic', 'Optimistic: compare and swap'],
];

const CONTROLLERS: Partial<Record<ControllerName, string>> = {
  'garbage-collector': 'Deletes objects whose owners are gone.',
  'namespace-controller': 'Empties a deleted namespace.',
  scheduler: 'Binds pods to nodes.',
};

const QUIRKS: Record<Quirk, string> = {
  'put-errors-2014': "A PUT's storage errors leak out as 500s.",
  'create-on-any-update': 'A PUT creates any missing object.',
  'unchecked-selector-values': 'Malformed selector values are admitted.',
};

const FAULTS: Record<(typeof NAMED_FAULTS)[number] | 429 | 500, string> = {
  'lost-response': 'A write lands, but its answer never arrives.',
  429: 'A request is turned away as one too many.',
  500: 'A request fails with a server error, though a write may have landed.',
  'dropped-watch': 'A watch is cut off.',
  compaction: 'The server forgets its history.',
  resync: 'A reconciler is handed every object again.',
  'shuffled-list': 'A list comes in another order.',
  stop: 'A client stops for good.',
  restart: 'A client starts again and remembers nothing.',
  'stale-restart': 'A client starts again, with a cache that begins in the past.',
};

const kindOf = (entry: Json) => textOf(isObject(entry) ? entry.kind : entry);

function toggle(draft: Draft, list: SourcePath, name: string, on: boolean): void {
  if (on) return void append(draft, list, parseInput(name) ?? name);
  const entries = itemsOf(draft.get(list));
  if (entries.every((entry) => kindOf(entry) === name)) draft.prune(list);
  else draft.splice(list, entries.map(kindOf).indexOf(name), 1);
}

function FaultLimits({ index, fault }: { index: number; fault: Json }) {
  const { edit } = useForm();
  const limit = (key: string, label: string, placeholder: string, list?: boolean) => (
    <TextInput
      label={label}
      placeholder={placeholder}
      value={showInput(objectIn(fault)[key], list)}
      onCommit={(text) =>
        edit(
          (draft) =>
            void draft.splice(['faults'], index, 1, {
              kind: kindOf(fault),
              ...objectIn(fault),
              [key]: parseInput(text, list),
            }),
        )
      }
    />
  );
  return (
    <fieldset className="form-fields fault-limits" aria-label={`Limits of ${kindOf(fault)}`}>
      {kindOf(fault) !== 'compaction' && limit('clients', 'Strikes', 'any client', true)}
      {limit('times', 'Times in a run', '1')}
    </fieldset>
  );
}

function Choices({
  legend,
  list,
  hints,
}: {
  legend: string;
  list: SourcePath;
  hints: Readonly<Record<string, string>>;
}) {
  const { get, edit } = useForm();
  const entries = itemsOf(get(list));
  return (
    <fieldset className="choices">
      <legend>{legend}</legend>
      {Object.entries(hints).map(([name, hint]) => {
        const index = entries.map(kindOf).indexOf(name);
        const entry = entries[index];
        return (
          <Fragment key={name}>
            <Checkbox
              label={name}
              hint={hint}
              checked={index >= 0}
              onChange={(on) => edit((draft) => toggle(draft, list, name, on))}
            />
            {list[0] === 'faults' && entry !== undefined && <FaultLimits index={index} fault={entry} />}
          </Fragment>
        );
      })}
    </fieldset>
  );
}

function OrderRow() {
  const { get, edit, order = [] } = useForm();
  const written = showInput(get(['order']), true);
  return (
    <FormRow path={['order']} summary={<Summary prose text="Order" detail={written || 'in turns'} />}>
      <TextField
        wide
        long
        list
        path={['order']}
        label="Who moves, until you fire or drag"
        placeholder="alice, bob, alice"
      />
      <div className="form-actions">
        <Button
          small
          disabled={order.length === 0 || order.join(', ') === written}
          onClick={() => edit((draft) => draft.set(['order'], [...order]))}
        >
          Keep the order on the timeline
        </Button>
      </div>
    </FormRow>
  );
}

export function Settings() {
  const { get, edit } = useForm();
  const { concurrency = 'locked', controllers, quirks } = objectIn(get(['server']));
  const server = [concurrency, ...itemsOf(controllers), ...itemsOf(quirks)].map(textOf).join(', ');
  const webhooks = Object.keys(objectIn(get(['webhooks']))).join(', ') || 'none';
  const faults =
    itemsOf(get(['faults']))
      .map(kindOf)
      .join(', ') || 'none';
  return (
    <Section title="Settings">
      <div className="form-card">
        <FormRow path={['server']} summary={<Summary prose text="Server" detail={server} />}>
          <Select
            wide
            label="Concurrency"
            value={textOf(concurrency)}
            options={POLICIES}
            onChange={(policy) => edit((draft) => draft.set(['server', 'concurrency'], policy))}
          />
          <Choices legend="Controllers" list={['server', 'controllers']} hints={CONTROLLERS} />
          <Choices legend="Quirks: not today's Kubernetes" list={['server', 'quirks']} hints={QUIRKS} />
        </FormRow>
        <FormRow path={['faults']} summary={<Summary prose text="Faults" detail={faults} />}>
          <Choices legend="Trying every order also tries these" list={['faults']} hints={FAULTS} />
        </FormRow>
        {get(['webhooks']) !== undefined && (
          <FormRow path={['webhooks']} summary={<Summary prose text="Webhooks" detail={webhooks} />}>
            <YamlField required path={['webhooks']} label="What each does, by its name" />
          </FormRow>
        )}
        <OrderRow />
        <FormRow
          path={['leaks']}
          summary={
            <Summary prose text="May be left running" detail={showInput(get(['leaks', 'allow']), true) || 'nothing'} />
          }
        >
          <TextField
            wide
            list
            path={['leaks', 'allow']}
            label="Clients, or single leaks"
            placeholder="alice, bob:watch"
          />
        </FormRow>
        <FormRow path={['title']} summary={<Summary prose text="Title and description" />}>
          <TextField wide prose path={['title']} label="Title" />
          <TextField wide prose long path={['description']} label="Description" />
        </FormRow>
      </div>
    </Section>
  );
}
