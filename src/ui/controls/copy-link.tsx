import { useState } from 'react';
import { decodeLink, encodeLink, isLink } from '../../scenario/index.ts';
import { secretsIn, withPlaceholders } from '../../scenario/secrets/source.ts';
import { orMistake } from '../../text/error.ts';
import { Callout } from './callout.tsx';
import { CopyButton } from './copy-button.tsx';
import { Dialog } from './dialog.tsx';

export function SecretsWarning({ secrets }: { secrets: readonly string[] }) {
  return (
    <Callout tone="warn" role="alert">
      <p>This scenario holds the real values of these. Anyone who gets them from you can read them.</p>
      <ul>
        {secrets.map((secret) => (
          <li key={secret}>
            <code>{secret}</code>
          </li>
        ))}
      </ul>
    </Callout>
  );
}

function linkWithPlaceholders(url: string): string {
  const { source, order } = decodeLink(url);
  return url.replace(/v\d+\.[a-z\d]+$/i, encodeLink({ source: withPlaceholders(source), order }));
}

/** Copies a link, unless it holds secret values: then it names them and asks first. */
export function CopyLink({ link }: { link: () => string | undefined }) {
  const [held, setHeld] = useState<{ url: string; secrets: readonly string[] }>();

  function harmlessLink(): string | undefined {
    const url = link();
    const decoded = url && isLink(url) ? orMistake(() => decodeLink(url)) : undefined;
    const secrets = decoded && 'source' in decoded ? secretsIn(decoded.source) : [];
    if (!url || secrets.length === 0) return url;
    setHeld({ url, secrets });
    return undefined;
  }

  return (
    <>
      <CopyButton icon="link" className="copy-link" text={harmlessLink}>
        Copy link
      </CopyButton>
      {held && (
        <Dialog title="Before you share this" onClose={() => setHeld(undefined)}>
          <SecretsWarning secrets={held.secrets} />
          <div className="row">
            <CopyButton variant="primary" text={() => linkWithPlaceholders(held.url)}>
              Copy with placeholders
            </CopyButton>
            <CopyButton text={() => held.url}>Copy with the real values</CopyButton>
          </div>
        </Dialog>
      )}
    </>
  );
}
