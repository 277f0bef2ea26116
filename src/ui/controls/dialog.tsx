import { type ReactNode, useEffect, useId, useRef } from 'react';
import { finishTyping } from '../browser/typing.ts';
import { IconButton } from './button.tsx';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  function close() {
    finishTyping();
    onClose();
  }
  return (
    <dialog ref={dialog} className={wide ? 'dialog wide' : 'dialog'} aria-labelledby={id} onClose={close}>
      <header>
        <h2 id={id}>{title}</h2>
        <IconButton icon="cross" label="Close" onClick={close} />
      </header>
      <div className="stack">{children}</div>
    </dialog>
  );
}
