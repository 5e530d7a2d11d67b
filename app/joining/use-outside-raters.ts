import { unknownRater } from '#core/commands/incoming/incoming';
import type { RaterNames } from '#core/raters/names';
import { ratersOf } from '#core/raters/naming';
import type { Share } from '#core/sharing/link/status';
import { nameOf } from '#workbench/editing/rater-names';
import { useState } from 'react';
import { useWorkbench } from '../sheet/workbench-context';

/** By rater id, the names of those who have answers in the dataset and are not members. */
export function useOutsideRaters(share: Share | undefined): ReadonlyMap<string, string> {
  const workbench = useWorkbench();
  const [raters] = useState<RaterNames>(() => ratersOf(workbench.sheet.draft.cases));
  const others = [unknownRater, workbench.viewer, ...(share?.members ?? []).map((it) => it.rater)];
  return new Map(
    [...raters]
      .filter(([id]) => id !== '' && !others.includes(id))
      .map(([id, signed]) => [id, nameOf(workbench, id, signed)]),
  );
}
