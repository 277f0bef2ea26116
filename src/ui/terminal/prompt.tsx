import { type KeyboardEvent, type RefObject, useId, useState } from 'react';
import type { ClusterState } from '../../apiserver/index.ts';
import { IconButton } from '../controls/button.tsx';
import { complete, sharedStart } from './completion.ts';
import { wantsMore } from './typed-steps.ts';

interface Props {
  client: string;
  cluster: ClusterState;
  history: readonly string[];
  text: string;
  field: RefObject<HTMLTextAreaElement | null>;
  onText: (text: string) => void;
  onSubmit: (text: string) => void;
}

const MOST_CHOICES = 24;

/** The command line, with what could come next above it. */
export function Prompt({ client, cluster, history, text, field, onText, onSubmit }: Props) {
  const id = useId();
  // How far back in the history the line is, and what was being typed before going there.
  const [recalled, setRecalled] = useState({ back: 0, unsent: '' });
  const { start, choices } = text.trim() && !text.includes('\n') ? complete(text, cluster) : { start: 0, choices: [] };
  const completeTo = (word: string) => onText(text.slice(0, start) + word);

  function recall(by: 1 | -1): void {
    const back = Math.min(Math.max(recalled.back + by, 0), history.length);
    const unsent = recalled.back === 0 ? text : recalled.unsent;
    setRecalled({ back, unsent });
    onText(back === 0 ? unsent : (history.at(-back) ?? ''));
  }

  function submit(): void {
    setRecalled({ back: 0, unsent: '' });
    onText('');
    onSubmit(text);
  }

  function actionFor({ key, shiftKey, currentTarget: { selectionStart } }: KeyboardEvent<HTMLTextAreaElement>) {
    if (shiftKey) return undefined;
    if (key === 'Enter') return wantsMore(text) ? undefined : submit;
    if (key === 'Escape') return () => onText('');
    if (key === 'ArrowUp' && !text.slice(0, selectionStart).includes('\n')) return () => recall(1);
    if (key === 'ArrowDown' && !text.slice(selectionStart).includes('\n')) return () => recall(-1);
    // On an empty line, Tab moves on as it does anywhere else.
    if (key === 'Tab' && text) return () => choices.length > 0 && completeTo(sharedStart(choices));
    return undefined;
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const action = event.nativeEvent.isComposing ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <div className="terminal-prompt">
      <fieldset className="terminal-choices" aria-label="Completions">
        {choices.slice(0, MOST_CHOICES).map((choice) => (
          <button
            key={choice}
            type="button"
            tabIndex={-1}
            onPointerDown={(event) => event.preventDefault()}
            onClick={() => completeTo(sharedStart([choice]))}
          >
            {choice}
          </button>
        ))}
      </fieldset>
      <div className="terminal-line">
        <label htmlFor={id} aria-hidden="true">
          {client} $
        </label>
        <div className="terminal-field" data-text={text}>
          <textarea
            ref={field}
            id={id}
            aria-label={`Command as ${client}`}
            rows={1}
            value={text}
            placeholder="kubectl get pods"
            autoCapitalize="off"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="send"
            onChange={({ target }) => onText(target.value)}
            onKeyDown={onKeyDown}
          />
        </div>
        <IconButton icon="play" label="Run the command" disabled={!text.trim()} onClick={submit} />
      </div>
    </div>
  );
}
