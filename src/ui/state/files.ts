// Files that are chosen, or dropped anywhere on the page.
import { create } from 'zustand';
import { parseDocuments } from '../../scenario/index.ts';
import { LIMITS } from '../../text/limits.ts';
import { readTextFile, type TextFile } from '../controls/text-file.ts';
import blank from '../starters/blank.yaml?raw';
import { newSavedId } from './saved-work.ts';
import { openWork } from './work.ts';

/** It is not saved: a log may be large, and may hold secrets. */
export const useAuditLog = create<{ file?: TextFile }>(() => ({}));

const AUDIT_LINE = /^[^\S\n]*\{.*"requestURI":/m;

/** A file of manifests alone becomes the starting objects of an empty scenario. */
export function openFile(file: TextFile): void {
  const { text } = file;
  if (AUDIT_LINE.test(text)) {
    useAuditLog.setState({ file });
    location.hash = '/audit';
    return;
  }
  const onlyManifests = text.length <= LIMITS.sourceLength && !parseDocuments(text).main;
  openWork({ text: onlyManifests ? `${blank}---\n${text}` : text, edited: true, id: newSavedId() });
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
