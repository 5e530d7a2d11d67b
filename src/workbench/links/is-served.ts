import { createStore } from 'zustand/vanilla';

/** Whether `goldsheet serve` had a folder when it was last asked. Unset until it has answered. */
export const servedStore = createStore<{ isServed?: boolean }>(() => ({}));

export async function askIfServed(): Promise<void> {
  const isServed = await import('#storage/folder/folder-client').then(
    ({ isFolderServed }) => isFolderServed(),
    () => false,
  );
  servedStore.setState({ isServed });
}
