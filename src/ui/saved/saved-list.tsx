import { useState } from 'react';
import { Button } from '../controls/button.tsx';
import { download } from '../controls/download.ts';
import { SearchInput } from '../controls/search-input.tsx';
import { setValue } from '../editor/document.ts';
import { newSavedId, removeSaved, type SavedScenario, saveScenario } from '../state/saved-work.ts';
import { previewOf } from './preview.ts';
import { savedWhen, titleOf, useSaved } from './use-saved.ts';
import './saved.css';

interface Props {
  /** Lists only the attempts at this lesson. */
  lesson?: string;
  /** The id of the one that this tab is editing. */
  open?: string;
  onOpen: (saved: SavedScenario) => void;
}

const PAGE = 20;

function fileOf({ text, order }: SavedScenario): string {
  return order && previewOf(text).isReadable ? setValue(text, ['order'], [...order]) : text;
}

function Entry({ saved, open, onOpen, onRemove }: Props & { saved: SavedScenario; onRemove: () => void }) {
  const { description, lines } = previewOf(saved.text);
  const [showsText, setShowsText] = useState(false);
  return (
    <li className="card stack saved-entry" aria-label={titleOf(saved)}>
      <div className="row">
        <h3>{titleOf(saved)}</h3>
        {saved.lesson !== undefined && <span className="badge">lesson attempt</span>}
        {saved.id === open && (
          <span className="badge" data-tone="accent">
            open
          </span>
        )}
        <time className="muted" dateTime={saved.savedAt ? new Date(saved.savedAt).toISOString() : undefined}>
          {savedWhen(saved)}
        </time>
      </div>
      {description && <p className="muted">{description}</p>}
      <pre>{showsText ? saved.text : lines.join('\n')}</pre>
      <div className="row">
        <Button small variant="primary" onClick={() => onOpen(saved)}>
          Open
        </Button>
        <Button small aria-pressed={showsText} onClick={() => setShowsText(!showsText)}>
          Whole text
        </Button>
        <Button small onClick={() => download(titleOf(saved), 'yaml', fileOf(saved))}>
          Download
        </Button>
        <Button small variant="quiet" icon="trash" disabled={saved.id === open} onClick={onRemove}>
          Remove
        </Button>
      </div>
    </li>
  );
}

/** Every scenario that was edited in this browser, newest first. */
export function SavedList(props: Props) {
  const all = useSaved().filter(({ lesson }) => props.lesson === undefined || lesson === props.lesson);
  const [typed, setTyped] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const [removed, setRemoved] = useState<readonly SavedScenario[]>([]);
  const found = all.filter(({ text }) => text.toLowerCase().includes(typed.trim().toLowerCase()));
  const lastRemoved = removed.at(-1);

  function remove(saved: SavedScenario) {
    removeSaved(saved);
    setRemoved([...removed, saved]);
  }
  function putBack(saved: SavedScenario) {
    saveScenario({ ...saved, id: newSavedId() });
    setRemoved(removed.slice(0, -1));
  }

  return (
    <>
      <div className="row">
        <SearchInput label="Search saved work" placeholder="Search" value={typed} onChange={setTyped} />
        <output className="muted">{lastRemoved && `Removed “${titleOf(lastRemoved)}”.`}</output>
        {lastRemoved && (
          <Button variant="link" onClick={() => putBack(lastRemoved)}>
            Put it back
          </Button>
        )}
      </div>
      <ul className="stack" aria-label="Saved scenarios">
        {found.slice(0, limit).map((saved) => (
          <Entry key={saved.id} {...props} saved={saved} onRemove={() => remove(saved)} />
        ))}
      </ul>
      {found.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>Show older ones</Button>}
      {found.length === 0 && (
        <p className="muted">
          {all.length > 0 ? 'No saved scenario mentions that.' : 'Nothing yet. Whatever you edit is saved here.'}
        </p>
      )}
    </>
  );
}
