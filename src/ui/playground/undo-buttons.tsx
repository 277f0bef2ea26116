import { useEffect } from 'react';
import { IconButton } from '../controls/button.tsx';
import { redo, undo, useWork } from '../state/work.ts';

/** Where the keys belong to the text being typed, or to a dialog. */
const OWN_UNDO = 'textarea, .code-editor, dialog, input:not([type="radio"], [type="checkbox"], [type="range"])';

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  if (event.target instanceof Element && event.target.closest(OWN_UNDO)) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

export function UndoButtons() {
  const canUndo = useWork(({ past }) => past.length > 0);
  const canRedo = useWork(({ future }) => future.length > 0);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <div className="undo-buttons">
      <IconButton icon="undo" label="Undo" aria-disabled={!canUndo} onClick={undo} />
      <IconButton icon="redo" label="Redo" aria-disabled={!canRedo} onClick={redo} />
    </div>
  );
}
