import { LIMITS } from '../../text/limits.ts';
import { notify } from '../state/notices.ts';

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

/** Unlike `File.text`, a `FileReader` reads PowerShell's UTF-16. */
export function readTextFile(file: File, onRead: (file: TextFile) => void): void {
  const refuse = (why = '') => notify({ topic: 'file', tone: 'bad', text: `${file.name} cannot be read. ${why}` });
  if (file.size > LIMITS.fileBytes)
    return refuse(`A file may have ${LIMITS.fileBytes / 1e6} MB. Cut a log down with grep.`);
  const reader = new FileReader();
  reader.onload = () => onRead({ name: file.name, text: reader.result as string });
  reader.onerror = () => refuse(reader.error?.message);
  reader.readAsText(file);
}

export function pickTextFile(onRead: (file: TextFile) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.onchange = () => input.files?.[0] && readTextFile(input.files[0], onRead);
  input.click();
}
