import { decodeFile } from '../../text/decode.ts';
import { LIMITS } from '../../text/limits.ts';
import { notify } from '../browser/notices.ts';

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

export function readTextFile(file: File, onRead: (file: TextFile) => void): void {
  const refuse = (why = '') => notify({ topic: 'file', tone: 'bad', text: `${file.name} cannot be read. ${why}` });
  if (file.size > LIMITS.fileBytes)
    return refuse(`A file may have ${LIMITS.fileBytes / 1e6} MB. Cut a log down with grep.`);
  void file
    .arrayBuffer()
    .then((bytes) => decodeFile(new Uint8Array(bytes)))
    .then(
      (text) => onRead({ name: file.name, text }),
      (error: Error) => refuse(error.message),
    );
}

export function pickTextFile(onRead: (file: TextFile) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.onchange = () => input.files?.[0] && readTextFile(input.files[0], onRead);
  input.click();
}
