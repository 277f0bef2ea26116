import { Button } from '../controls/button.tsx';
import { Callout } from '../controls/callout.tsx';
import { samePath, textOf } from '../editor/paths.ts';
import { useForm } from './form.ts';
import { setUnsaved, useUnsaved } from './unsaved.ts';

/** What was typed in rows that are now closed, and is not part of the run. */
export function UnsavedTexts() {
  const { get, open, setOpen } = useForm();
  const texts = useUnsaved().filter(
    ({ scenario, path }) => scenario === textOf(get(['title'])) && !samePath(open?.path, path),
  );
  return texts.map((unsaved, index) => {
    const { path, label, text } = unsaved;
    return (
      <Callout key={index} tone="warn" className="callout unsaved">
        <p>
          <strong>
            {path[0] === 'clients' && `${path[1]}: `}
            {label}
          </strong>{' '}
          has a mistake, so the run does not use what you typed.
        </p>
        <details>
          <summary>What you typed</summary>
          <pre>{text}</pre>
        </details>
        <div className="row">
          {get(path) !== undefined && (
            <Button small onClick={() => setOpen({ path, focus: true })}>
              Go back to it
            </Button>
          )}
          <Button small variant="quiet" onClick={() => setUnsaved(unsaved, undefined)}>
            Discard it
          </Button>
        </div>
      </Callout>
    );
  });
}
