/** A dataset's name as a file name that every system accepts. */
export function fileNameFor(name: string, ending: string): string {
  const stem = name
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '')
    .toLowerCase();
  return `${Array.from(stem).slice(0, 60).join('') || 'dataset'}${ending}`;
}

export function download(file: Blob, fileName: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The file is the user's by then, so nothing is said if the code for remembering it cannot be loaded. */
export function afterHandOver(remember: (code: typeof import('./remember')) => void): void {
  import('./remember').then(remember).catch(() => undefined);
}
