import { useState } from 'react';
import { type Verb, VERBS } from '../../client/verbs.ts';
import type { JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import type { SourcePath } from '../../text/error.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { Menu } from '../controls/menu.tsx';
import { itemsOf, textOf } from '../editor/paths.ts';
import { verbOf } from '../editor/scenario-shape.ts';
import { CommandFields, CommandSummary, newCommand } from './command-fields.tsx';
import { CONTROL_STEPS, controlOf } from './control-steps.ts';
import { append, duplicate, isNested, moveStep } from './edits.ts';
import { TextField, YamlField } from './fields.tsx';
import { useForm } from './form.ts';
import { addRequest } from './request-edits.ts';
import { RequestFields, takesVersion } from './request-fields.tsx';
import { VERB_HINTS } from './request-templates.ts';
import { FormRow, RemoveButton, Summary } from './row.tsx';
import { sendsVersion, splitPath, targetOf } from './steps.ts';
import { VariableField } from './variable-field.tsx';

export function AddRequest({ list }: { list: SourcePath }) {
  const { outline, edit } = useForm();
  const requests = VERBS.map((verb) => ({
    label: verb.toUpperCase(),
    hint: VERB_HINTS[verb],
    onSelect: () => void edit((draft) => addRequest(draft, outline, list, verb)),
  }));
  const command = {
    label: 'kubectl',
    hint: 'Run a command, with the requests that kubectl sends for it',
    onSelect: () => void edit((draft) => append(draft, list, newCommand(outline))),
  };
  return (
    <Menu small variant="quiet" icon="plus" items={[...requests, command]} aria-label={`Add a request to ${list[1]}`}>
      Request
    </Menu>
  );
}

export function AddControlStep({ list }: { list: SourcePath }) {
  const { edit, get } = useForm();
  const reconciles = get([...list.slice(0, 2), 'reconcile']) !== undefined;
  const items = Object.entries(CONTROL_STEPS)
    .filter(([key]) => key !== 'requeue' || reconciles)
    .map(([label, { hint, template }]) => ({
      label,
      hint,
      onSelect: () => void edit((draft) => append(draft, list, template)),
    }));
  return (
    <Menu small variant="quiet" icon="plus" items={items} aria-label={`Add another kind of step to ${list[1]}`}>
      Other step
    </Menu>
  );
}

function detailOf(step: JsonObject, verb: Verb): string {
  const version = sendsVersion(step) ? 'with version' : verb === 'put' && 'no version';
  return [
    step.if !== undefined && 'if…',
    verb === 'patch' && (textOf(step.type) || 'merge'),
    step.force === true && 'force',
    takesVersion(verb) ? version : step.as !== undefined && `as ${textOf(step.as)}`,
    step.namespace !== undefined && `in ${textOf(step.namespace)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function StepSummary({ step }: { step: JsonObject }) {
  if (step.kubectl !== undefined) return <CommandSummary step={step} />;
  const verb = verbOf(step);
  if (verb) return <Summary badge={verb.toUpperCase()} text={targetOf(step)} detail={detailOf(step, verb)} />;
  const [key, control] = controlOf(step) ?? [];
  if (!key)
    return (
      <Summary
        badge={step.steps === undefined ? '?' : 'steps'}
        text={step.steps === undefined ? Object.keys(step).join(', ') : ''}
      />
    );
  return (
    <Summary
      badge={key}
      text={control?.summary?.(step) ?? textOf(step[key])}
      detail={key !== 'if' && step.if !== undefined ? 'if…' : undefined}
    />
  );
}

function StepFields({ path, step }: { path: SourcePath; step: JsonObject }) {
  const { edit } = useForm();
  const verb = verbOf(step);
  // A step that is mended in this editor stays in it for as long as its row is open.
  const [isUnknown] = useState(!verb && !controlOf(step) && step.kubectl === undefined);
  if (step.kubectl !== undefined && !isUnknown) return <CommandFields path={path} step={step} />;
  if (verb && !isUnknown) return <RequestFields path={path} step={step} verb={verb} />;
  const [key, control] = controlOf(step) ?? [];
  if (!control || isUnknown) return <YamlField required path={path} label="Step" />;
  return (
    <>
      {control.fields.map(({ path: keys, form, ...field }) => {
        const bound = { ...field, path: [...path, ...keys], required: keys.join() === key };
        if (keys.join() === 'as') return <VariableField key={field.label} {...field} path={path} />;
        return form === 'yaml' ? (
          <YamlField key={field.label} {...bound} />
        ) : (
          <TextField key={field.label} {...bound} list={form === 'list'} />
        );
      })}
      {Object.keys(objectIn(step.let)).map((variable, index) => (
        <VariableField key={index} {...{ path, variable }} label={`Rename ${variable} everywhere`} />
      ))}
      {key !== 'if' && <TextField wide path={[...path, 'if']} label="Only if (CEL)" />}
      {control.template.steps && (
        <div className="form-actions">
          <AddRequest list={[...path, 'steps']} />
          <AddControlStep list={[...path, 'steps']} />
          {key === 'if' && step.else === undefined && (
            <Button small variant="quiet" icon="plus" onClick={() => edit((draft) => draft.set([...path, 'else'], []))}>
              Else
            </Button>
          )}
        </div>
      )}
    </>
  );
}

function StepActions({ path }: { path: SourcePath }) {
  const { get, edit } = useForm();
  const [list, index] = splitPath(path);
  const isLast = index === itemsOf(get(list)).length - 1;
  const move = (by: -1 | 1) => () => edit((draft) => moveStep(draft, path, by));
  return (
    <div className="form-actions">
      <IconButton icon="up" label="Move up" disabled={index === 0 && !isNested(path)} onClick={move(-1)} />
      <IconButton icon="down" label="Move down" disabled={isLast && !isNested(path)} onClick={move(1)} />
      <Button small variant="quiet" onClick={() => edit((draft) => duplicate(draft, path))}>
        Duplicate
      </Button>
      <RemoveButton path={path} />
    </div>
  );
}

export function StepList({ list }: { list: SourcePath }) {
  const steps = itemsOf(useForm().get(list)).map(objectIn);
  if (steps.length === 0) return <p className="form-empty">No steps yet.</p>;
  return (
    <ol className="step-list">
      {steps.map((step, index) => {
        const path = [...list, index];
        return (
          <li key={index}>
            <FormRow path={path} summary={<StepSummary step={step} />}>
              <StepFields path={path} step={step} />
              <StepActions path={path} />
            </FormRow>
            {step.steps !== undefined && (
              <div className="nested-steps">
                <StepList list={[...path, 'steps']} />
              </div>
            )}
            {step.else !== undefined && (
              <>
                <div className="form-row-head else">
                  <span className="badge">else</span>
                  <AddRequest list={[...path, 'else']} />
                  <AddControlStep list={[...path, 'else']} />
                </div>
                <div className="nested-steps">
                  <StepList list={[...path, 'else']} />
                </div>
              </>
            )}
          </li>
        );
      })}
    </ol>
  );
}
