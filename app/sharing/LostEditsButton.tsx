import type { CaseId } from '#core/model/dataset';
import { counted } from '#core/model/wording';
import type { Share } from '#core/sharing/link/status';
import {
  keyOf,
  findingsInvolving,
  lostEditsOf,
  noticeOf,
  type LostEdits,
} from '#core/sharing/losses/lost-edits';
import { cellAt } from '#core/sharing/losses/places';
import { watchDismissed } from '#workbench/links/lost-edit-actions';
import { noticeStore, notify } from '#workbench/session/notices';
import type { Sheet } from '#workbench/session/sheet';
import { TriangleAlert } from 'lucide-react';
import { lazy, useEffect, useMemo, useState, type ReactNode } from 'react';
import { createStore, useStore } from 'zustand';
import { Button } from '../kit/Button';
import { Guard } from '../kit/Guard';
import { useWorkbench } from '../sheet/workbench-context';
import { useShared } from './use-shared';
import './sync-status.css';

const LostEditsDialog = lazy(() => import('./LostEditsDialog'));

/** By sheet, so that leaving review mode repeats no notice. */
const told = new WeakMap<Sheet, ReadonlySet<string>>();

/** The sheet whose list is open. A notice can outlast the bar that raised it. */
const listing = createStore<{ id?: string }>(() => ({}));

function useLostEdits(share: Share): LostEdits | undefined {
  const { id, sheet } = useWorkbench();
  const findings = useShared((view) => view.findings);
  const [dismissed, setDismissed] = useState<ReadonlySet<string>>();
  useEffect(() => watchDismissed(id, setDismissed), [id]);
  return useMemo(
    () => dismissed && lostEditsOf(findings, share, sheet.draft, dismissed),
    [findings, share, sheet, dismissed],
  );
}

function useMarks({ overwritten }: LostEdits): void {
  const workbench = useWorkbench();
  useEffect(() => {
    if (overwritten.length === 0) return;
    const marks = new Map<CaseId, (string | undefined)[]>();
    for (const { row, column } of overwritten.flatMap((each) => cellAt(each) ?? []))
      marks.set(row, [...(marks.get(row) ?? []), column]);
    workbench.of().set({ overwritten: marks });
    return () => workbench.of().set({ overwritten: undefined });
  }, [workbench, overwritten]);
}

function labelOf({ overwritten, deleted, skipped }: LostEdits): string | undefined {
  const count = deleted.reduce((sum, { losses }) => sum + losses.length, overwritten.length);
  if (count === 0) return skipped[0] && `${counted(skipped.length, 'value')} left out`;
  if (deleted.length + skipped.length === 0) return counted(count, 'overwritten edit');
  return `${counted(count + skipped.length, 'edit')} not in the sheet`;
}

function Listed({ share, lost }: { share: Share; lost: LostEdits }): ReactNode {
  const workbench = useWorkbench();
  const isOpen = useStore(listing, ({ id }) => id === workbench.id);
  const involving = useMemo(() => findingsInvolving(lost, share), [lost, share]);
  useMarks(lost);
  useEffect(() => () => listing.setState({ id: undefined }), []);
  useEffect(() => {
    const { sheet } = workbench;
    const news = involving.filter((each) => !told.get(sheet)?.has(keyOf(each)));
    told.set(sheet, new Set(involving.map(keyOf)));
    if (news.length === 0) return;
    const actions = [
      {
        label: news.length > 1 ? 'Show them' : 'Show it',
        run: () => listing.setState({ id: sheet.id }),
      },
    ];
    workbench.notify({ text: noticeOf(news, share, sheet.draft), actions });
  }, [workbench, involving, share]);
  const label = labelOf(lost);
  const close = (): void => listing.setState({ id: undefined });
  return (
    <>
      {label && (
        <Button
          look="quiet"
          small
          icon={TriangleAlert}
          className={involving.length > 0 ? 'lost-edits-button own' : 'lost-edits-button'}
          onClick={() => {
            // It may be the one that offers this list.
            if (!noticeStore.getState().notice?.isError) notify(undefined);
            listing.setState({ id: workbench.id });
          }}
        >
          {label}
        </Button>
      )}
      {isOpen && (
        <Guard name="The list" onClose={close}>
          <LostEditsDialog share={share} lost={lost} onClose={close} />
        </Guard>
      )}
    </>
  );
}

function Watched({ share }: { readonly share: Share }): ReactNode {
  const lost = useLostEdits(share);
  return lost && <Listed share={share} lost={lost} />;
}

/** Tells of the edits that the sheet does not show, marks their cells, and opens their list. */
export function LostEditsButton({ share }: { readonly share: Share }): ReactNode {
  return !useWorkbench().frozen && <Watched share={share} />;
}
