import type { Deletion } from '#core/sharing/losses/deletion';
import type { Share } from '#core/sharing/link/status';
import {
  deletedThing,
  memberName,
  type Finding,
  type LostEdits,
} from '#core/sharing/losses/lost-edits';
import { placeText, presentValue } from '#core/sharing/losses/places';
import type { Loss, Skipped } from '#core/sharing/reading/read-item';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { PagedList } from '../kit/PagedList';
import { TimeAgo } from '../kit/TimeAgo';
import { useWorkbench } from '../sheet/workbench-context';
import { CopyValue, LostValue } from './LostValue';

export interface Actions {
  readonly share: Share;
  readonly restore: (losses: readonly Loss[]) => void;
  readonly bringBack: (deletions: readonly Deletion[]) => void;
  readonly dismiss: (findings: readonly Finding[]) => void;
  readonly goTo: (loss: Loss) => void;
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

export function Overwritten({ loss, actions }: { loss: Loss; actions: Actions }): ReactNode {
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

export function Deleted({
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
      <PagedList label="Edits to it" items={losses} first={3}>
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
      </PagedList>
    </li>
  );
}

export function LeftOut({ skipped, actions }: { skipped: Skipped; actions: Actions }): ReactNode {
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
