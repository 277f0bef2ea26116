import { useEffect, useState } from 'react';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { linkToRun } from '../state/links.ts';

const CONFIRMATION_MS = 2000;

export function CopyLink() {
  const [copied, setCopied] = useState(false);
  const [uncopied, setUncopied] = useState<string>();
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), CONFIRMATION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    const link = linkToRun();
    if (!link) return;
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setUncopied(link);
    }
  }

  return (
    <>
      <Button icon={copied ? 'check' : 'link'} className="copy-link" aria-live="polite" onClick={() => void copy()}>
        {copied ? 'Copied' : 'Copy link'}
      </Button>
      {uncopied && (
        <Dialog title="Copy this link" onClose={() => setUncopied(undefined)}>
          <p>The browser did not let the page use the clipboard. The link holds the scenario and this order.</p>
          <input
            className="input"
            aria-label="Link"
            readOnly
            value={uncopied}
            onFocus={(event) => event.target.select()}
          />
        </Dialog>
      )}
    </>
  );
}
