import { counted } from '#core/model/wording';
import type { Share } from '#core/sharing/link/status';
import { keyOf, type Finding, type LostEdits } from '#core/sharing/losses/lost-edits';
import { cellAt } from '#core/sharing/losses/places';
import { restoreLosses } from '#core/sharing/losses/restore-losses';
import { bringBack, dismiss } from '#workbench/links/lost-edit-actions';
import { perform } from '#workbench/session/large-edits';
import type { ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { EraseButton } from '../kit/EraseButton';
import { focusSheet } from '../kit/focus';
import { PagedList, type PagedListProps } from '../kit/PagedList';
import { useTask } from '../kit/use-task';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { Deleted, LeftOut, Overwritten, type Actions } from './LostEditItems';
import { useSharedTab } from './use-shared';
import '../links/conflicts.css';
import './lost-edits.css';

interface SectionProps<Item> extends PagedListProps<Item> {
  readonly note: string;
  /** Shown when there are several. */
  readonly forAll: ReactNode;
}

function Section<Item>({ note, forAll, ...list }: SectionProps<Item>): ReactNode {
  if (list.items.length === 0) return null;
  return (
    <section className="conflict-list">
      <div className="row">
        <div className="spacer">
          <h3>{list.label}</h3>
          <p className="muted">{note}</p>
        </div>
        {list.items.length > 1 && forAll}
      </div>
      <PagedList {...list} />
    </section>
  );
}

interface Props {
  readonly share: Share;
  readonly lost: LostEdits;
  readonly onClose: () => void;
}

export default function LostEditsDialog({ share, lost, onClose }: Props): ReactNode {
  const { overwritten, deleted, skipped } = lost;
  const workbench = useWorkbench();
  const tab = useSharedTab();
  const { start, error } = useTask();
  // Cases are numbered by their place, and the sheet's values may change again.
  useView((state) => state.draftRevision);
  const actions: Actions = {
    share,
    restore: (losses) =>
      start(async () => {
        let isRestored = false as boolean;
        await perform(
          workbench.sheet,
          'Restoring',
          (draft) => restoreLosses(draft, losses),
          () => (isRestored = true),
        );
        // A copy that is cut off hears no more of its own edits.
        if (isRestored && share.stop) await dismiss(workbench, tab, losses);
      }),
    bringBack: (deletions) => start(() => bringBack(workbench, tab, deletions)),
    dismiss: (findings) => start(() => dismiss(workbench, tab, findings)),
    goTo: (loss) => {
      onClose();
      workbench.showCell({
        row: loss.id,
        column: cellAt(loss)?.column ?? workbench.state.active.column,
      });
      // After the dialog has given the focus back to its opener.
      setTimeout(focusSheet);
    },
  };
  const dismissAll = (findings: readonly Finding[]): ReactNode => (
    <EraseButton
      small
      look="quiet"
      question="Dismiss them all?"
      loss={`${counted(findings.length, 'value')} will no longer be listed.`}
      onErase={() => actions.dismiss(findings)}
    >
      Dismiss all
    </EraseButton>
  );
  const isEmpty = overwritten.length + deleted.length + skipped.length === 0;
  return (
    <Dialog
      title="Edits that are not in the sheet"
      width={820}
      onClose={onClose}
      footer={<Button onClick={onClose}>{isEmpty ? 'Done' : 'Decide later'}</Button>}
    >
      <Failure label="Not done" message={error} />
      <Section
        label="Overwritten"
        note="Neither of you had seen the other’s edit, and the later one counts."
        items={overwritten}
        forAll={
          <>
            <Button small data-advances onClick={() => actions.restore(overwritten)}>
              Use mine for all
            </Button>
            {dismissAll(overwritten)}
          </>
        }
      >
        {(loss) => <Overwritten key={loss.key} loss={loss} actions={actions} />}
      </Section>
      <Section
        label="Deleted while someone was editing"
        note="What is brought back has these edits in it."
        items={deleted}
        forAll={
          <>
            {workbench.canEdit && (
              <Button
                small
                data-advances
                onClick={() => actions.bringBack(deleted.map((each) => each.deletion))}
              >
                Bring all back
              </Button>
            )}
            {dismissAll(deleted.flatMap(({ losses }) => losses))}
          </>
        }
      >
        {(group) => <Deleted key={group.deletion.id} {...group} actions={actions} />}
      </Section>
      <Section
        label="Left out"
        note="These are not valid, alone or with someone else’s edit. No member’s sheet has them."
        items={skipped}
        forAll={dismissAll(skipped)}
      >
        {(each) => <LeftOut key={keyOf(each)} skipped={each} actions={actions} />}
      </Section>
      {isEmpty && <p role="status">Nothing is left to decide.</p>}
    </Dialog>
  );
}
