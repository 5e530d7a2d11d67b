import type { Share } from '#core/sharing/link/status';
import { peopleHere, type PersonHere } from '#core/sharing/people/people-here';
import { ghostRow } from '#workbench/session/state';
import { useEffect, useMemo } from 'react';
import { useWorkbench } from '../sheet/workbench-context';
import { useShared, useSharedTab } from './use-shared';

/** Nobody in a run's sheet, whose cases are not those that the others see. */
export function usePeopleHere(share: Share): PersonHere[] {
  const { frozen } = useWorkbench();
  const presence = useShared((view) => view.presence);
  return useMemo(() => (frozen ? [] : peopleHere(share, presence)), [share, presence, frozen]);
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
  const { store, frozen } = useWorkbench();
  const tab = useSharedTab();
  useEffect(() => {
    if (frozen) return undefined;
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
  }, [store, tab, frozen]);
}
