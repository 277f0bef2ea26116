import { type ReactNode, useState } from 'react';
import { isUpdate } from '../../client/http.ts';
import { type Verb, VERBS } from '../../client/verbs.ts';
import type { JsonObject } from '../../json/json.ts';
import { VERB_KEYS } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import { Checkbox, Select, TextInput } from '../controls/inputs.tsx';
import { textOf } from '../editor/paths.ts';
import { payloadShape, targetsIn } from '../editor/scenario-shape.ts';
import { unwrap, wrapInRetry } from './edits.ts';
import { FlagField, TextField, YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { setPatchType, setTarget, setVerb, setVersioned } from './request-edits.ts';
import { readsBefore, retryAround, sendsVersion, targetOf } from './steps.ts';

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

function Target({ path, step, verb }: Props) {
  const { outline, edit } = useForm();
  const { objects, collections } = targetsIn(outline);
  const targets = {
    list: collections,
    create: collections,
    watch: [...collections, ...objects],
    delete: [...objects, ...collections],
  };
  const choices = verb in targets ? targets[verb as keyof typeof targets] : objects;
  const retarget = (target: string) => edit((draft) => setTarget(draft, outline, path, target));
  return (
    <div className="verb-and-target">
      <Select
        label="Verb"
        value={verb}
        options={VERBS.map((each) => [each, each.toUpperCase()])}
        onChange={(chosen) => edit((draft) => setVerb(draft, outline, path, chosen))}
      />
      <TextInput
        label="Target"
        value={targetOf(step)}
        suggestions={choices}
        refuse={(text) => (text ? undefined : 'Name a target, such as configmap/counter.')}
        onCommit={retarget}
      />
    </div>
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

function Payload({ path, step, part }: Props & { part: 'body' | 'set' }) {
  const { outline } = useForm();
  const bodyLabel = step.from === undefined ? 'Body' : `Changes to ${textOf(step.from)}`;
  return (
    <YamlField
      path={[...path, part]}
      label={part === 'set' ? 'Fields to set, by path' : bodyLabel}
      placeholder={part === 'set' ? 'spec.replicas: 3' : undefined}
      shapeOf={() => payloadShape(outline.cluster, step, part)}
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
  const showsFrom = verb === 'put' || step.from !== undefined;
  const remembers = (
    <TextField path={[...path, 'as']} label="Remember the answer as" placeholder="name" wide={isRead} />
  );
  const parts = (['body', 'set'] as const).filter(takes);
  const written = parts.filter((part) => step[part] !== undefined);
  const shown = written.length > 0 || verb === 'delete' ? written : parts.slice(0, 1);
  return (
    <>
      <Target {...props} />
      {isRead && remembers}
      {takes('type') && (
        <Select
          wide
          label="Patch type"
          value={textOf(step.type) || 'merge'}
          options={PATCH_TYPE_NAMES}
          onChange={(type) => edit((draft) => setPatchType(draft, outline, path, type))}
        />
      )}
      {showsFrom && <StartsFrom {...props} />}
      {shown.map((part) => (
        <Payload key={part} {...props} part={part} />
      ))}
      {takesVersion(verb) && (
        <Checkbox
          label="Send the version that was read"
          hint={sendsVersion(step) ? 'Refused if the object has changed since.' : 'Off: no resourceVersion is sent.'}
          checked={sendsVersion(step)}
          onChange={(on) => edit((draft) => setVersioned(draft, path, on))}
        />
      )}
      {takes('force') && (
        <FlagField path={[...path, 'force']} top={path} label="Force" hint="Takes fields from other managers." />
      )}
      {!isRead && (
        <Checkbox
          label="Retry on 409"
          checked={retryAround(outline.root, path) !== undefined}
          onChange={(on) => edit((draft) => (on ? wrapInRetry : unwrap)(draft, path))}
        />
      )}
      <MoreOptions>
        <TextField path={[...path, 'namespace']} label="Namespace" placeholder="default" wide={isRead} />
        {!isRead && remembers}
        {takes('manager') && (
          <TextField wide path={[...path, 'manager']} label="Field manager" placeholder={String(path[1])} />
        )}
        {takes('from') && !showsFrom && <StartsFrom {...props} />}
        {parts
          .filter((part) => !shown.includes(part))
          .map((part) => (
            <Payload key={part} {...props} part={part} />
          ))}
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
