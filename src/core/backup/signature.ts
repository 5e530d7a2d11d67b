/** The newest. Goes up when an older Goldsheet would misread a backup, or meet a kind of record it lacks. */
export const backupVersion = 3;

/** By content, since files get renamed. */
export async function isBackup(file: Blob): Promise<boolean> {
  return /^\s*\{\s*"goldsheetBackup"/.test(await file.slice(0, 100).text());
}
