/**
 * V8 lets garbage reach several times what is alive, which after a few large edits is gigabytes. It
 * counts a buffer towards that limit, and one that is never written to takes no memory.
 */
export function askForCollection(): void {
  try {
    new ArrayBuffer(2 ** 30);
  } catch {
    // A browser that is short of room has collected before refusing.
  }
}
