import { tally } from '#core/prompt/tally';
import type { ReactNode } from 'react';
import { onDemand } from '../kit/on-demand';
import {
  useIsUnpacked,
  useSettledRevision,
  useView,
  useWorkbench,
} from '../sheet/workbench-context';

const team = onDemand(() => import('./TeamStatus'));

/** A dataset that is not split among people, or shared, neither shows nor fetches any of this. */
export function WhenSplit({
  show,
}: {
  readonly show: 'TeamStatus' | 'MyCases' | 'WhoAreYou';
}): ReactNode {
  useSettledRevision('draftRevision');
  const { draft, frozen } = useWorkbench();
  const isShared = useView(({ share }) => !!share && !frozen);
  const isUnpacked = useIsUnpacked();
  const Shown = team.useModule(isUnpacked && (isShared || tally(draft, 'dealt') > 0))?.[show];
  return Shown && <Shown />;
}
