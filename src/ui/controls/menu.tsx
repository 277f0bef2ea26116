import { useId, useRef, type ToggleEvent } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { Icon } from './icon.tsx';
import { focusSibling } from './roving-focus.ts';

export interface MenuItem {
  label: string;
  hint?: string;
  onSelect: () => void;
}

const GAP = 6;

/** A button that opens a list of actions. The browser's popover closes it on Escape or a click elsewhere. */
export function Menu({ items, children, ...button }: ButtonProps & { items: readonly MenuItem[] }) {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);

  function place({ currentTarget: menu, newState }: ToggleEvent<HTMLElement>) {
    if (newState !== 'open' || !opener.current) return;
    const { left, top, bottom } = opener.current.getBoundingClientRect();
    const above = bottom > innerHeight * 0.6;
    menu.style.maxHeight = `${(above ? top : innerHeight - bottom) - 2 * GAP}px`;
    menu.style.top = `${above ? top - menu.offsetHeight - GAP : bottom + GAP}px`;
    menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - menu.offsetWidth - GAP))}px`;
    menu.querySelector('button')?.focus();
  }

  return (
    <>
      <Button ref={opener} popoverTarget={id} aria-haspopup="menu" {...button}>
        {children}
        {children && <Icon name="down" />}
      </Button>
      <div className="menu" id={id} popover="auto" role="menu" onToggle={place}>
        {items.map((item, index) => (
          <button
            key={index}
            type="button"
            role="menuitem"
            onKeyDown={focusSibling}
            onClick={(event) => {
              event.currentTarget.parentElement?.hidePopover();
              item.onSelect();
            }}
          >
            {item.label}
            {item.hint && <small>{item.hint}</small>}
          </button>
        ))}
      </div>
    </>
  );
}
