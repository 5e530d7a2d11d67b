const lockName = (datasetId: string): string => `goldsheet-open-${datasetId}`;

/** Tells other tabs that this one has the dataset open, until the function returned is called. */
export function holdOpen(datasetId: string): () => void {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  if (isSecureContext) {
    void navigator.locks.request(lockName(datasetId), { mode: 'shared' }, () => released);
  }
  return release;
}

export const isOpen = (datasetId: string): Promise<boolean> => isLocked(lockName(datasetId));

/** For a tab that holds it open itself. Where there is no telling, the answer is yes. */
export async function isOpenElsewhere(datasetId: string): Promise<boolean> {
  if (!isSecureContext) return true;
  const { held = [] } = await navigator.locks.query();
  return held.filter(({ name }) => name === lockName(datasetId)).length > 1;
}

/** Does the work under the lock. False, with nothing done, if some tab has it already. */
export async function tryLock(
  name: string,
  mode: LockMode,
  work: () => Promise<void>,
): Promise<boolean> {
  const run = (): Promise<boolean> => work().then(() => true);
  // An insecure page has no locks, and must still be able to export.
  if (!isSecureContext) return run();
  return navigator.locks.request(name, { mode, ifAvailable: true }, (lock) => !!lock && run());
}

export async function isLocked(name: string): Promise<boolean> {
  if (!isSecureContext) return false;
  const { held = [] } = await navigator.locks.query();
  return held.some((lock) => lock.name === name);
}
