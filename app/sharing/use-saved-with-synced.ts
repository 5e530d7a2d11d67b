import { useEffect } from 'react';
import { savedIsHeld } from '../sheet/bars/SaveStatus';
import { catchUpAll, useWorkbench } from '../sheet/workbench-context';
import { useSharedTab } from './use-shared';

const longestWait = 250;

/** "Saved" waits a moment for "Synced", so that an edit paints one frame for the two and its figures. */
export function useSavedWithSynced(): void {
  const { store } = useWorkbench();
  const tab = useSharedTab();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const release = (): void => {
      clearTimeout(timer);
      savedIsHeld.setState(false);
    };
    const endings = [
      store.subscribe(({ saving }, earlier) => {
        const isJustSaved = saving === 'saved' && earlier.saving === 'saving';
        if (!isJustSaved || tab.store.getState().sync.phase !== 'syncing') return;
        clearTimeout(timer);
        timer = setTimeout(release, longestWait);
        savedIsHeld.setState(true);
      }),
      tab.store.subscribe(({ sync }) => {
        if (sync.phase === 'syncing') return;
        if (savedIsHeld.getState()) catchUpAll();
        release();
      }),
      release,
    ];
    return () => endings.forEach((end) => end());
  }, [store, tab]);
}
