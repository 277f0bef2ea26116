import { Gunzip } from 'fflate';
import { decodeFile } from '../../text/decode.ts';
import { LIMITS } from '../../text/limits.ts';
import { notify } from '../browser/notices.ts';

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

const GZIP_MAGIC = [0x1f, 0x8b];
/** Each may unpack to a thousand times its size before the limit is looked at. */
const PACKED_CHUNK = 16_384;
const TOO_LARGE = `A file may have ${LIMITS.fileBytes / 1e6} MB, once unpacked. Cut a log down with grep.`;

/** Rotated and exported logs come gzipped. */
async function unpacked(file: File): Promise<ArrayBuffer> {
  const start = new Uint8Array(await file.slice(0, GZIP_MAGIC.length).arrayBuffer());
  if (start.join() !== GZIP_MAGIC.join()) return file.arrayBuffer();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  // Unlike the browser's own, this reads files that were joined with `cat`, as CloudWatch's are.
  const gunzip = new Gunzip((part) => {
    size += part.length;
    if (size > LIMITS.fileBytes) throw new Error(TOO_LARGE);
    parts.push(part as Uint8Array<ArrayBuffer>);
  });
  const packed = new Uint8Array(await file.arrayBuffer());
  for (let at = 0; at < packed.length; at += PACKED_CHUNK)
    gunzip.push(packed.subarray(at, at + PACKED_CHUNK), at + PACKED_CHUNK >= packed.length);
  return new Blob(parts).arrayBuffer();
}

export function readTextFile(file: File, onRead: (file: TextFile) => void): void {
  const refuse = (why = '') => notify({ topic: 'file', tone: 'bad', text: `${file.name} cannot be read. ${why}` });
  if (file.size > LIMITS.fileBytes) return refuse(TOO_LARGE);
  void unpacked(file)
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
