import { counted } from '#core/model/wording';
import type { Deletion } from '#core/sharing/deletion';
import type { Share } from '#core/sharing/link/status';
import {
  deletedThing,
  keyOf,
  memberName,
  type Finding,
  type LostEdits,
} from '#core/sharing/lost-edits';
import { cellAt, placeText, presentValue } from '#core/sharing/places';
import type { Loss, Skipped } from '#core/sharing/read-item';
import { restoreLosses } from '#core/sharing/restore-losses';
import { bringBack, dismiss } from '#workbench/links/lost-edit-actions';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { EraseButton } from '../kit/EraseButton';
import { focusSheet } from '../kit/focus';
import { TimeAgo } from '../kit/TimeAgo';
import { useTask } from '../kit/use-task';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { CopyValue, LostValue } from './LostValue';
import { useSharedTab } from './use-shared';
import '../links/conflicts.css';
import './lost-edits.css';

interface Actions {
  readonly share: Share;
  readonly restore: (losses: readonly Loss[]) => void;
  readonly bringBack: (deletions: readonly Deletion[]) => void;
  readonly dismiss: (findings: readonly Finding[]) => void;
  readonly goTo: (loss: Loss) => void;
}

interface PagedProps<Entry> {
  readonly label: string;
  readonly entries: readonly Entry[];
  readonly size?: number;
  readonly children: (entry: Entry) => ReactNode;
}

function Paged<Entry>({ label, entries, size = 25, children }: PagedProps<Entry>): ReactNode {
  const [shown, setShown] = useState(size);
  return (
    <>
      <ul aria-label={label}>{entries.slice(0, shown).map(children)}</ul>
      {entries.length > shown && (
        <Button small onClick={() => setShown(shown + 25)}>
          Show more
        </Button>
      )}
    </>
  );
}

const authorName = (share: Share, id: string | undefined): string =>
  id === share.me.id ? 'Yours' : memberName(share, id);

function Dismiss({ onClick }: { readonly onClick: () => void }): ReactNode {
  return (
    <Button small look="quiet" data-advances onClick={onClick}>
      Dismiss
    </Button>
  );
}

function Overwritten({ loss, actions }: { loss: Loss; actions: Actions }): ReactNode {
  const { draft } = useWorkbench().sheet;
  const title = placeText(draft, loss);
  const present = presentValue(draft, loss);
  const winner = (
    <>
      <bdi>{memberName(actions.share, loss.lostTo)}</bdi>
      {loss.lostAt !== undefined && (
        <>
          , <TimeAgo time={loss.lostAt} />
        </>
      )}
    </>
  );
  return (
    <li aria-label={title}>
      <div className="row">
        <strong className="truncate">{title}</strong>
        {loss.kind === 'case' && (
          <Button small look="quiet" onClick={() => actions.goTo(loss)}>
            Go to the case
          </Button>
        )}
      </div>
      <div className="conflict-sides lost-sides">
        <div>
          <LostValue
            place={loss}
            value={loss.value}
            name="Yours"
            detail={<TimeAgo time={loss.time} />}
          />
          <div className="row">
            <Button small data-advances onClick={() => actions.restore([loss])}>
              Use mine
            </Button>
            <CopyValue place={loss} value={loss.value} />
            <Dismiss onClick={() => actions.dismiss([loss])} />
          </div>
        </div>
        <div>
          <LostValue
            place={loss}
            value={present}
            against={loss.value}
            name="In the sheet"
            detail={winner}
          />
        </div>
      </div>
    </li>
  );
}

function Deleted({
  deletion,
  losses,
  actions,
}: LostEdits['deleted'][0] & { actions: Actions }): ReactNode {
  const { sheet, canEdit, labelFirst } = useWorkbench();
  const { share } = actions;
  // A case is named by its cells, which may hold an output.
  const thing = deletedThing(labelFirst === 'expected' ? { ...deletion, name: '' } : deletion);
  const title = `${memberName(share, deletion.by)} deleted ${thing}`;
  return (
    <li aria-label={title}>
      <div className="row">
        <strong className="truncate">{title}</strong>
        <span className="muted unbroken spacer">
          <TimeAgo time={deletion.time} />
        </span>
        {canEdit ? (
          <Button small data-advances onClick={() => actions.bringBack([deletion])}>
            Bring it back
          </Button>
        ) : (
          <span className="muted unbroken">An editor can bring it back</span>
        )}
        <Dismiss onClick={() => actions.dismiss(losses)} />
      </div>
      <Paged label="Edits to it" entries={losses} size={3}>
        {(loss) => (
          <li key={loss.key} className="lost-value">
            <LostValue
              place={loss}
              value={loss.value}
              name={authorName(share, loss.by)}
              detail={
                <>
                  {placeText(sheet.draft, loss)}, <TimeAgo time={loss.time} />
                </>
              }
            />
            <CopyValue place={loss} value={loss.value} />
          </li>
        )}
      </Paged>
    </li>
  );
}

function LeftOut({ skipped, actions }: { skipped: Skipped; actions: Actions }): ReactNode {
  const title = placeText(useWorkbench().sheet.draft, skipped);
  const { value, by, cause } = skipped;
  return (
    <li aria-label={title}>
      <div className="row">
        <strong className="truncate spacer">{title}</strong>
        <Dismiss onClick={() => actions.dismiss([skipped])} />
      </div>
      <p className="muted">Why: {cause}</p>
      {value !== undefined && (
        <div className="lost-value">
          <LostValue place={skipped} value={value} name={authorName(actions.share, by)} />
          <CopyValue place={skipped} value={value} />
        </div>
      )}
    </li>
  );
}

interface SectionProps<Entry> extends PagedProps<Entry> {
  readonly note: string;
  /** Shown when there are several. */
  readonly forAll: ReactNode;
}

function Section<Entry>({ note, forAll, ...list }: SectionProps<Entry>): ReactNode {
  if (list.entries.length === 0) return null;
  return (
    <section className="conflict-list">
      <div className="row">
        <div className="spacer">
          <h3>{list.label}</h3>
          <p className="muted">{note}</p>
        </div>
        {list.entries.length > 1 && forAll}
      </div>
      <Paged {...list} />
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
        workbench.sheet.dispatch((draft) => restoreLosses(draft, losses));
        // A copy that is cut off hears no more of its own edits.
        if (share.stop) await dismiss(workbench, tab, losses);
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
        entries={overwritten}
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
        entries={deleted}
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
        entries={skipped}
        forAll={dismissAll(skipped)}
      >
        {(each) => <LeftOut key={keyOf(each)} skipped={each} actions={actions} />}
      </Section>
      {isEmpty && <p role="status">Nothing is left to decide.</p>}
    </Dialog>
  );
}
