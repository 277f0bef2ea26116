import { useId, type ReactNode } from 'react';
import { focusSibling } from './roving-focus.ts';

export interface Tab<T> {
  value: T;
  label: string;
}

interface Props<T> {
  label: string;
  tabs: readonly Tab<T>[];
  value: T;
  onChange: (value: T) => void;
  /** Controls at the end of the row of tabs. */
  actions?: ReactNode;
  /** The selected tab's panel. */
  children: ReactNode;
}

export function Tabs<T extends string>({ label, tabs, value, onChange, actions, children }: Props<T>) {
  const id = useId();
  return (
    <>
      <div className="row tab-row">
        <div className="segmented" role="tablist" aria-label={label}>
          {tabs.map((tab) => (
            <button
              key={tab.value}
              type="button"
              role="tab"
              id={id + tab.value}
              aria-selected={tab.value === value}
              aria-controls={id}
              tabIndex={tab.value === value ? 0 : -1}
              onFocus={() => onChange(tab.value)}
              onClick={() => onChange(tab.value)}
              onKeyDown={focusSibling}
            >
              {tab.label}
            </button>
          ))}
        </div>
        {actions}
      </div>
      <div className="tab-panel" role="tabpanel" id={id} aria-labelledby={id + value}>
        {children}
      </div>
    </>
  );
}
