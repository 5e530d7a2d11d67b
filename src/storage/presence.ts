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

/** For a tab that holds it open itself. Where there is no telling, the answer is yes. */
export async function isOpenElsewhere(datasetId: string): Promise<boolean> {
  if (!isSecureContext) return true;
  const { held = [] } = await navigator.locks.query();
  return held.filter(({ name }) => name === lockName(datasetId)).length > 1;
}
