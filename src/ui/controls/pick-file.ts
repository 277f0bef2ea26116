import { notify } from '../state/notices.ts';

/** Lets the person choose a file, and gives its text. Unlike `File.text`, a `FileReader` reads PowerShell's UTF-16. */
export function pickTextFile(onText: (text: string) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.onchange = () => {
    const [file, reader] = [input.files?.[0], new FileReader()];
    if (!file) return;
    reader.onload = () => onText(reader.result as string);
    reader.onerror = () =>
      notify({ topic: 'file', tone: 'bad', text: `${file.name} cannot be read. ${reader.error?.message}` });
    reader.readAsText(file);
  };
  input.click();
}
