import { sharedTabOf, type SharedTab, type SharedView } from '#workbench/links/shared-tab';
import { useState } from 'react';
import { useStore } from 'zustand';
import { useWorkbench } from '../sheet/workbench-context';

/** Only for what is shown while the dataset is shared. */
export function useSharedTab(): SharedTab {
  const workbench = useWorkbench();
  const [first] = useState(() => sharedTabOf(workbench));
  const tab = sharedTabOf(workbench) ?? first;
  if (!tab) throw new Error('This dataset is not shared.');
  return tab;
}

export function useShared<Value>(select: (view: SharedView) => Value): Value {
  return useStore(useSharedTab().store, select);
}
