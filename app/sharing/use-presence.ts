import type { Share } from '#core/sharing/link/status';
import { peopleHere, type PersonHere } from '#core/sharing/people-here';
import { sharedTabOf, type SharedView } from '#workbench/links/shared-tab';
import { ghostRow } from '#workbench/session/state';
import { useCallback, useEffect, useMemo, useSyncExternalStore } from 'react';
import { useWorkbench } from '../sheet/workbench-context';

/** Unset for the moment between a share's end and its parts leaving the screen. */
export function useSharedView<Value>(select: (view: SharedView) => Value): Value | undefined {
  const store = sharedTabOf(useWorkbench())?.store;
  const subscribe = useCallback(
    (onChange: () => void) => store?.subscribe(onChange) ?? (() => undefined),
    [store],
  );
  return useSyncExternalStore(subscribe, () => store && select(store.getState()));
}

/** Nobody in a run's sheet, whose cases are not those that the others see. */
export function usePeopleHere(share: Share): PersonHere[] {
  const { frozen } = useWorkbench();
  const presence = useSharedView((view) => view.presence);
  return useMemo(
    () => (presence && !frozen ? peopleHere(share, presence) : []),
    [share, presence, frozen],
  );
}

const colours = [
  '#1f5fb0',
  '#8a3ab0',
  '#0b7470',
  '#b8431a',
  '#b02a72',
  '#4a6f12',
  '#5148c7',
  '#7a5230',
  '#0e6a92',
  '#5b6170',
];

/** White text can be read on each. */
export function colourOf({ place }: PersonHere): string {
  return colours[place % colours.length] as string;
}

const publishingInterval = 200;

/** Shows the others this tab's cursor: a move at once, and a run of moves at intervals. */
export function usePublishedCursor(): void {
  const workbench = useWorkbench();
  const { store } = workbench;
  const tab = workbench.frozen ? undefined : sharedTabOf(workbench);
  useEffect(() => {
    if (!tab) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let shown: string | undefined;
    const publish = (): void => {
      const { row, column } = store.getState().active;
      if (timer !== undefined || shown === `${row} ${column}`) return;
      shown = `${row} ${column}`;
      tab.showWhereabouts({ cell: row === ghostRow ? undefined : { row, column } });
      timer = setTimeout(() => {
        timer = undefined;
        publish();
      }, publishingInterval);
    };
    publish();
    const stop = store.subscribe(publish);
    return () => {
      stop();
      clearTimeout(timer);
      tab.showWhereabouts({ cell: undefined });
    };
  }, [store, tab]);
}
