// Files that are chosen, or dropped anywhere on the page.
import { create } from 'zustand';
import { separateJsonDocuments } from '../../json/json-stream.ts';
import { parseDocuments } from '../../scenario/index.ts';
import { secretsIn, withPlaceholders } from '../../scenario/secrets/source.ts';
import { LIMITS } from '../../text/limits.ts';
import { listed } from '../../text/wording.ts';
import { isAuditLog } from '../../trace/audit/detect.ts';
import { notify } from '../browser/notices.ts';
import { readTextFile, type TextFile } from '../controls/text-file.ts';
import blank from '../starters/blank.yaml?raw';
import { newSavedId } from './saved-work.ts';
import { openWork } from './work.ts';

/** It is not saved: a log may be large, and may hold secrets. */
export const useAuditLog = create<{ file?: TextFile }>(() => ({}));

/** Manifests were not written to be shared, so their secret values stay out unless the person asks for them. */
function openManifests(manifests: string): void {
  const text = `${blank}---\n${manifests}`;
  const secrets = secretsIn(text);
  openWork({ text: withPlaceholders(text), edited: true, id: newSavedId() });
  if (secrets.length === 0) return;
  notify({
    topic: 'secrets',
    tone: 'accent',
    text: `The values of ${listed(secrets)} were replaced by placeholders.`,
    action: { label: 'Open with the real values', run: () => openWork({ text, edited: true, id: newSavedId() }) },
  });
}

/** A file of manifests alone becomes the starting objects of an empty scenario. */
export function openFile(file: TextFile): void {
  if (isAuditLog(file)) {
    useAuditLog.setState({ file });
    location.hash = '/audit';
    return;
  }
  const text = separateJsonDocuments(file.text);
  const onlyManifests = text.length <= LIMITS.sourceLength && !parseDocuments(text).main;
  if (onlyManifests) openManifests(text);
  else openWork({ text, edited: true, id: newSavedId() });
  if (location.hash.startsWith('#/')) location.hash = '/';
}

export function acceptDroppedFiles(): void {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    readTextFile(dropped, (file) => (location.hash === '#/audit' ? useAuditLog.setState({ file }) : openFile(file)));
  });
}
