/** Saves text as a file that is named after a title. */
export function download(title: string, extension: string, text: string): void {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'run';
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}
