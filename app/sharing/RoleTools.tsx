import { isAssignedTo } from '#core/model/labels/people';
import { isCutOff, type Share } from '#core/sharing/link/status';
import { stageHere } from '#workbench/editing/asking';
import { skipCase, startReview } from '#workbench/editing/review';
import { labellerOf, showCasesOf } from '#workbench/editing/team';
import type { Workbench } from '#workbench/session/workbench';
import { ClipboardCheck, Eye, FileText, Maximize2 } from 'lucide-react';
import { lazy, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Guard } from '../kit/Guard';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { limits } from './role-words';
import './presence.css';

const SetupDialog = lazy(() => import('./SetupDialog'));

/** Opens review mode on a case with something to answer, among the rater's own if they have any. */
function startRating(workbench: Workbench): void {
  const { name = '' } = labellerOf(workbench);
  if (workbench.draft.cases.some((each) => isAssignedTo(each, name))) showCasesOf(workbench, name);
  startReview(workbench);
  if (stageHere(workbench, workbench.state.active.row) !== 'open') skipCase(workbench);
}

function SetupButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button icon={FileText} onClick={() => setOpen(true)}>
        Prompt and criteria
      </Button>
      {isOpen && (
        <Guard name="The dialog" onClose={close}>
          <SetupDialog onClose={close} />
        </Guard>
      )}
    </>
  );
}

/** In the place of the run buttons. */
export function RoleTools(): ReactNode {
  const workbench = useWorkbench();
  const { limitedTo, canAnswer } = workbench;
  const labelFirst = useView((state) => state.labelFirst);
  if (!limitedTo) return null;
  const { name, reason } = limits[limitedTo];
  return (
    <div className="run-buttons row">
      <span className="role-note row muted" role="note" aria-label="Your role" title={reason}>
        {limitedTo === 'rater' ? <ClipboardCheck /> : <Eye />}
        {name}
      </span>
      {!labelFirst && <SetupButton />}
      {canAnswer && (
        <Button look="primary" icon={Maximize2} onClick={() => startRating(workbench.focused)}>
          Start rating
        </Button>
      )}
    </div>
  );
}

export function BlindNote({ share }: { readonly share: Share }): ReactNode {
  return (
    !isCutOff(share) && (
      <p className="field-note">
        Only this page keeps the labelling blind: every member’s browser holds all outputs and
        answers.
      </p>
    )
  );
}
