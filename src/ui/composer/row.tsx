import { type ReactNode, useEffect, useId, useRef } from 'react';
import type { SourcePath } from '../../text/error.ts';
import { Button } from '../controls/button.tsx';
import { Icon } from '../controls/icon.tsx';
import { samePath, startsWith, textOf } from '../editor/paths.ts';
import { useForm } from './form.ts';
import { useUnsaved } from './unsaved.ts';

interface Props {
  path: SourcePath;
  summary: ReactNode;
  /** Controls beside the summary. */
  actions?: ReactNode;
  /** Drawn only while the row is open. */
  children: ReactNode;
}

const isInNestedStep = (rest: SourcePath) =>
  typeof rest[0] === 'number' || (['steps', 'else'].includes(String(rest[0])) && rest.length > 1);

/** One line about a part of the scenario, which opens into its fields. One row is open at a time. */
export function FormRow({ path, summary, actions, children }: Props) {
  const { open, setOpen, selected, problems, get } = useForm();
  const id = useId();
  const row = useRef<HTMLDivElement>(null);
  const isOpen = samePath(open?.path, path);
  const title = textOf(get(['title']));
  const hasUnsaved = useUnsaved().some((unsaved) => unsaved.scenario === title && samePath(unsaved.path, path));
  const hasProblem =
    hasUnsaved || problems.some(({ path: at }) => at && startsWith(at, path) && !isInNestedStep(at.slice(path.length)));

  useEffect(() => {
    if (!isOpen || !open?.focus) return;
    row.current?.querySelector('button')?.focus({ preventScroll: true });
    row.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen, open]);

  return (
    <div ref={row} className="form-row" data-open={isOpen} data-selected={samePath(selected, path)}>
      <div className="form-row-head">
        <button
          type="button"
          aria-expanded={isOpen}
          aria-controls={isOpen ? id : undefined}
          onClick={() => setOpen(isOpen ? undefined : { path, focus: true })}
        >
          {summary}
          {hasProblem && (
            <span className="toned" data-tone="bad">
              <Icon name="warning" />
              <span className="visually-hidden">has a problem</span>
            </span>
          )}
          <Icon name={isOpen ? 'up' : 'down'} />
        </button>
        {actions}
      </div>
      {isOpen && (
        <div id={id} className="form-fields">
          {children}
        </div>
      )}
    </div>
  );
}

export function Summary({
  badge,
  text,
  prose,
  detail,
}: {
  badge?: string;
  text: string;
  prose?: boolean;
  detail?: string;
}) {
  return (
    <>
      {badge && <span className="badge">{badge}</span>}{' '}
      <span className={prose ? 'form-row-text' : 'form-row-text code'}>{text}</span>{' '}
      {detail && <span className="form-row-detail">{detail}</span>}
    </>
  );
}

export function Section({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <section className="form-section" aria-label={title} tabIndex={-1}>
      <header>
        <h2 className="eyebrow">{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

export function RemoveButton({
  path,
  label = 'Remove',
  onRemove,
}: {
  path: SourcePath;
  label?: string;
  onRemove?: () => void;
}) {
  const { remove } = useForm();
  return (
    <Button small variant="quiet" icon="trash" className="remove" onClick={onRemove ?? (() => remove(path))}>
      {label}
    </Button>
  );
}
