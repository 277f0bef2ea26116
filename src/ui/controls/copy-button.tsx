import { useEffect, useState } from 'react';
import { Button, type ButtonProps } from './button.tsx';
import { Dialog } from './dialog.tsx';

const CONFIRMATION_MS = 2000;

/** `text` gives nothing when there is nothing to copy, and then tells the person why itself. */
export function CopyButton({ text, children, ...button }: ButtonProps & { text: () => string | undefined }) {
  const [copied, setCopied] = useState(false);
  const [uncopied, setUncopied] = useState<string>();
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), CONFIRMATION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    const content = text();
    if (!content) return;
    try {
      await navigator.clipboard.writeText(content);
      setCopied(true);
    } catch {
      setUncopied(content);
    }
  }

  return (
    <>
      <Button {...button} icon={copied ? 'check' : button.icon} aria-live="polite" onClick={() => void copy()}>
        <span>{copied ? 'Copied' : children}</span>
      </Button>
      {uncopied && (
        <Dialog title="Copy this" onClose={() => setUncopied(undefined)}>
          <p>The browser did not let the page use the clipboard.</p>
          <textarea
            className="input"
            aria-label="Text to copy"
            rows={4}
            readOnly
            value={uncopied}
            onFocus={(event) => event.target.select()}
          />
        </Dialog>
      )}
    </>
  );
}
