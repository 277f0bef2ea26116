import { lazy, useMemo, useState } from 'react';
import type { SourcePath } from '../../text/error.ts';
import { Callout } from '../controls/callout.tsx';
import { Deferred } from '../controls/deferred.tsx';
import { Prose } from '../controls/prose.tsx';
import { edit } from '../editor/document.ts';
import { loadMonaco } from '../editor/load-monaco.ts';
import { outlineOf } from '../editor/outline.ts';
import { itemsOf, samePath, startsWith, textOf, valueAt } from '../editor/paths.ts';
import { problemsOf } from '../editor/problems.ts';
import type { ScenarioProps } from '../editor/scenario-editor.tsx';
import { Checks } from './checks.tsx';
import { Clients } from './clients.tsx';
import { type Form, FormContext } from './form.ts';
import { Objects } from './objects.tsx';
import { renameInOrder } from './rename-client.ts';
import { Settings } from './settings.tsx';
import { UnsavedTexts } from './unsaved-texts.tsx';
import { retitleUnsaved } from './unsaved.ts';
import { LessonForm } from './lesson-form.tsx';
import './composer.css';

const PasteDialog = lazy(async () => ({ default: (await import('./paste-dialog.tsx')).PasteDialog }));

/** The scenario as a form. It keeps no copy: each control reads the text and writes a new one. */
export function Composer({ source, onChange, trace, selected, order: chosenOrder, teaches }: ScenarioProps) {
  const outline = useMemo(() => ({ ...outlineOf(source), trace }), [source, trace]);
  const problems = useMemo(() => problemsOf(outline, trace), [outline, trace]);
  const [open, setOpen] = useState<Form['open']>();
  const [isPasting, setPasting] = useState(false);
  const [seenSelected, setSeenSelected] = useState<SourcePath>();

  if (selected && !samePath(seenSelected, selected)) {
    setSeenSelected(selected);
    // An edit can move the selection too, and must not close the row that it is made in.
    const isEditing = document.activeElement?.closest('.composer');
    if (!isEditing && problems.some(({ path }) => path && startsWith(path, selected))) setOpen({ path: selected });
  }

  function leaveRow() {
    document.activeElement?.closest<HTMLElement>('.form-section')?.focus({ preventScroll: true });
    setOpen(undefined);
  }

  const form: Form = {
    source,
    outline,
    problems,
    open,
    selected,
    order: trace?.order,
    setOpen,
    get: (path) => valueAt(outline.root, path),
    edit(change) {
      const edited = edit(source, (draft) => {
        const path = change(draft);
        if (path && !samePath(open?.path, path)) setOpen({ path, focus: true });
      });
      if (edited === source) return source;
      retitleUnsaved(textOf(outline.root?.title), textOf(outlineOf(edited).root?.title));
      onChange(edited);
      return edited;
    },
    editClients(change, path) {
      let order: readonly string[] | undefined;
      const edited = edit(source, (draft) => {
        const names = change(draft);
        order = chosenOrder && renameInOrder(chosenOrder, names);
      });
      if (!path) leaveRow();
      // A field that is left for the next one commits too, and the keyboard must stay there.
      else setOpen({ path });
      onChange(edited, order);
    },
    takeOrder(path) {
      const edited = edit(source, (draft) => draft.set(path, [...(trace?.order ?? [])]));
      const isFirstRun = samePath(path, ['lesson', 'runs', 0, 'order']);
      onChange(edited, isFirstRun ? undefined : itemsOf(outline.root?.order).map(textOf));
    },
    remove(path) {
      leaveRow();
      onChange(edit(source, (draft) => draft.set(path, undefined)));
    },
  };

  const isLesson = outline.root?.lesson !== undefined;
  const mistake = outline.error && (
    <Callout tone="bad" role="alert">
      <p>
        <Prose>{outline.root ? outline.error.reason : `${outline.error.message} Correct it in the YAML tab.`}</Prose>
      </p>
    </Callout>
  );
  if (!outline.root) return mistake;

  const paste = () => setPasting(true);
  return (
    <FormContext value={form}>
      <div className="composer" onFocus={loadMonaco}>
        <UnsavedTexts />
        {isLesson && <LessonForm />}
        <Objects onPaste={paste} />
        <Clients onPaste={paste} />
        <Checks />
        <Settings />
        {teaches && !isLesson && <LessonForm />}
        {mistake}
      </div>
      {isPasting && (
        <Deferred name="The paste dialog" fallback={null}>
          <PasteDialog onClose={() => setPasting(false)} />
        </Deferred>
      )}
    </FormContext>
  );
}
