import { lazy, useMemo, useState } from 'react';
import type { SourcePath } from '../../text/error.ts';
import { Callout } from '../controls/callout.tsx';
import { Deferred } from '../controls/deferred.tsx';
import { Prose } from '../controls/prose.tsx';
import { edit } from '../editor/document.ts';
import { loadMonaco } from '../editor/load-monaco.ts';
import { outlineOf } from '../editor/outline.ts';
import { samePath, startsWith, textOf, valueAt } from '../editor/paths.ts';
import { problemsOf } from '../editor/problems.ts';
import type { ScenarioProps } from '../editor/scenario-editor.tsx';
import { Checks } from './checks.tsx';
import { Clients } from './clients.tsx';
import { type Form, FormContext } from './form.ts';
import { Objects } from './objects.tsx';
import { Settings } from './settings.tsx';
import { UnsavedTexts } from './unsaved-texts.tsx';
import { retitleUnsaved } from './unsaved.ts';
import './composer.css';

const PasteDialog = lazy(async () => ({ default: (await import('./paste-dialog.tsx')).PasteDialog }));

/** The scenario as a form. It keeps no copy: each control reads the text and writes a new one. */
export function Composer({ source, onChange, trace, selected }: ScenarioProps) {
  const outline = outlineOf(source);
  const problems = useMemo(() => problemsOf(outline, trace), [outline, trace]);
  const [open, setOpen] = useState<Form['open']>();
  const [isPasting, setPasting] = useState(false);
  const [seenSelected, setSeenSelected] = useState<SourcePath>();

  if (selected && !samePath(seenSelected, selected)) {
    setSeenSelected(selected);
    if (problems.some(({ path }) => path && startsWith(path, selected))) setOpen({ path: selected });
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
    remove(path, change = (draft) => draft.set(path, undefined)) {
      document.activeElement?.closest<HTMLElement>('.form-section')?.focus({ preventScroll: true });
      setOpen(undefined);
      onChange(edit(source, change));
    },
  };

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
        <Objects onPaste={paste} />
        <Clients onPaste={paste} />
        <Checks />
        <Settings />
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
