import { type ReactNode, useState } from 'react';
import { isUpdate } from '../../client/http.ts';
import { type Verb, VERBS } from '../../client/verbs.ts';
import type { JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { VERB_KEYS } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import { Checkbox, Select, TextInput } from '../controls/inputs.tsx';
import type { Draft } from '../editor/document.ts';
import { textOf } from '../editor/paths.ts';
import { targetsIn } from '../editor/scenario-shape.ts';
import { addressOf, namespacesIn, resolve } from './address.ts';
import { type Change, intentOf, notationOf } from './change.ts';
import { unwrap, wrapInRetry } from './edits.ts';
import { FlagField, TextField, YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { recallChange, rememberChange } from './last-change.ts';
import { PayloadFields, RawPayload } from './payload-fields.tsx';
import { setAddress, setPatchType, setVerb, setVersioned } from './request-edits.ts';
import { readsBefore, retryAround, sendsVersion, targetOf } from './steps.ts';
import { VariableField } from './variable-field.tsx';

interface Props {
  path: SourcePath;
  step: JsonObject;
  verb: Verb;
}

const PATCH_TYPE_NAMES = [
  ['merge', 'Merge patch'],
  ['strategic', 'Strategic merge patch'],
  ['json', 'JSON patch'],
] as const;

export const takesVersion = (verb: Verb) => isUpdate(verb) || verb === 'delete';

/** Makes an edit that rewrites the request so that it makes the same change in another way. */
function useConversion({ path, step }: Props) {
  const { outline, edit } = useForm();
  return (convert: (draft: Draft, change: Change | undefined) => SourcePath) =>
    edit((draft) => {
      const change = recallChange(path, step) ?? intentOf(outline, path);
      const converted = convert(draft, change);
      rememberChange(converted, objectIn(draft.get(converted)), change);
      return converted;
    });
}

function VerbAndTarget(props: Props) {
  const { path, step, verb } = props;
  const { outline, edit } = useForm();
  const convert = useConversion(props);
  const { objects, collections } = targetsIn(outline);
  const targets = {
    list: collections,
    create: collections,
    watch: [...collections, ...objects],
    delete: [...objects, ...collections],
  };
  const choices = verb in targets ? targets[verb as keyof typeof targets] : objects;
  return (
    <div className="verb-and-target">
      <Select
        label="Verb"
        value={verb}
        options={VERBS.map((each) => [each, each.toUpperCase()])}
        onChange={(chosen) => convert((draft, change) => setVerb(draft, outline, path, chosen, change))}
      />
      <TextInput
        label="Target"
        value={targetOf(step)}
        suggestions={choices}
        refuse={(text) => (text ? undefined : 'Name a target, such as configmap/counter.')}
        onCommit={(target) => edit((draft) => setAddress(draft, outline, path, { target }))}
      />
    </div>
  );
}

function Namespace({ path, step }: Props) {
  const { outline, edit } = useForm();
  return (
    <TextInput
      wide
      label="Namespace"
      value={addressOf(step).namespace ?? ''}
      placeholder={resolve(outline, { target: targetOf(step) })?.ref?.namespace || 'default'}
      suggestions={namespacesIn(outline)}
      onCommit={(text) => edit((draft) => setAddress(draft, outline, path, { namespace: text || undefined }))}
    />
  );
}

function StartsFrom({ path, step }: Props) {
  const { outline, edit } = useForm();
  const reads = new Map(readsBefore(outline.root, path).map((read) => [textOf(read.step.as), targetOf(read.step)]));
  return (
    <Select
      wide
      label="Starts from"
      value={textOf(step.from)}
      options={[
        ['', 'Nothing: only the body is sent'],
        ...[...reads].map(([name, target]) => [name, `${name}, as read${target && ` from ${target}`}`] as const),
      ]}
      onChange={(name) => edit((draft) => draft.set([...path, 'from'], name || undefined))}
    />
  );
}

/** Its editors are made only once it is opened. */
function MoreOptions({ children }: { children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>More options</summary>
      {isOpen && <div className="form-fields">{children}</div>}
    </details>
  );
}

export function RequestFields(props: Props) {
  const { path, step, verb } = props;
  const { outline, edit } = useForm();
  const takes = (key: string) => VERB_KEYS[verb].includes(key);
  const isRead = !takes('body');
  const convert = useConversion(props);
  const hasNamespaces = namespacesIn(outline).length > 1;
  const remembers = <VariableField path={path} label="Remember the answer as" placeholder="name" wide />;
  return (
    <>
      <VerbAndTarget {...props} />
      {hasNamespaces && <Namespace {...props} />}
      {isRead && remembers}
      {takes('type') && (
        <Select
          wide
          label="Patch type"
          value={textOf(step.type) || 'merge'}
          options={PATCH_TYPE_NAMES}
          onChange={(type) => convert((draft, change) => setPatchType(draft, outline, path, type, change))}
        />
      )}
      {takes('from') && <PayloadFields key={`${verb} ${notationOf(step)}`} path={path} step={step} />}
      {takesVersion(verb) && (
        <Checkbox
          label="Send the version that was read"
          hint={sendsVersion(step) ? 'Refused if the object has changed since.' : 'Off: no resourceVersion is sent.'}
          checked={sendsVersion(step)}
          onChange={(on) => edit((draft) => setVersioned(draft, outline, path, on))}
        />
      )}
      {takes('force') && (
        <FlagField path={[...path, 'force']} top={path} label="Force" hint="Takes fields from other managers." />
      )}
      {!isRead && (
        <Checkbox
          label="Retry on conflict"
          checked={retryAround(outline.root, path) !== undefined}
          onChange={(on) => edit((draft) => (on ? wrapInRetry : unwrap)(draft, path))}
        />
      )}
      <MoreOptions>
        {!hasNamespaces && <Namespace {...props} />}
        {!isRead && remembers}
        {takes('manager') && (
          <TextField wide path={[...path, 'manager']} label="Field manager" placeholder={String(path[1])} />
        )}
        {takes('from') && <StartsFrom {...props} />}
        {verb === 'delete' && <RawPayload path={path} step={step} />}
        <YamlField
          path={[...path, 'query']}
          label="Query"
          placeholder={isRead ? 'labelSelector: app=web' : 'fieldValidation: Strict'}
        />
        {!isRead && <FlagField path={[...path, 'query', 'dryRun']} top={path} value="All" label="Dry run" />}
        {takes('cached') && (
          <FlagField path={[...path, 'cached']} top={path} value={false} label="Bypass the client's cache" />
        )}
        <TextField wide path={[...path, 'if']} label="Only if (CEL)" placeholder="status == 200" />
        <TextField wide prose path={[...path, 'note']} label="Note" />
      </MoreOptions>
    </>
  );
}
