import { modesOf } from '#core/failures/modes';
import type { Case, RaterId } from '#core/model/dataset';
import { hasVariants } from '#core/model/variants';
import { answerSetsOf } from '#core/model/labels/answer-sets';
import { isSplit } from '#core/model/labels/people';
import { startReview } from '#workbench/editing/review';
import type { Workbench } from '#workbench/session/workbench';
import {
  Bug,
  ClipboardCheck,
  Equal,
  EyeOff,
  Gavel,
  Maximize2,
  Merge,
  Plus,
  Scale,
  Trophy,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuButton, MenuItem, MenuSeparator } from '../kit/Menu';
import { useAnswering } from '../questions/use-answering';
import { useView, useWorkbench } from '../sheet/workbench-context';

/** Starts the first analysis; once there are modes, shows or hides their ranking. */
function analyzeFailures(workbench: Workbench): void {
  const { isFailuresOpen } = workbench.state;
  if (isFailuresOpen || modesOf(workbench.draft).length > 0)
    workbench.set({ isFailuresOpen: !isFailuresOpen });
  else workbench.set({ dialog: { kind: 'analysis', intent: 'first' } });
}

function isAnsweredByOthers(testCase: Case, rater: RaterId): boolean {
  return answerSetsOf(testCase).some(({ answers }) =>
    Object.keys(answers).some((id) => id !== rater),
  );
}

function RatingItems(): ReactNode {
  const workbench = useWorkbench();
  const labelFirst = useView((state) => state.labelFirst);
  const { canEdit, canAnswer, viewer } = workbench;
  const isShared = useView(({ share }) => !!share);
  const isFailuresOpen = useView((state) => state.isFailuresOpen);
  const canCompare = useView(({ settings }) => hasVariants(settings));
  const hasJudge = useView(({ criteria }) =>
    criteria.some(({ config }) => config.type === 'judge'),
  );
  const { cases } = workbench.draft;
  const hasTeam = isShared || isSplit(cases);
  const hasOtherRaters = hasTeam || cases.some((each) => isAnsweredByOthers(each, viewer));
  return (
    <>
      {canEdit && (
        <MenuItem
          icon={Plus}
          disabled={!!labelFirst}
          onSelect={() => workbench.set({ dialog: { kind: 'question' } })}
        >
          Add a question
        </MenuItem>
      )}
      {canCompare && (
        <MenuItem
          icon={Trophy}
          disabled={!!labelFirst}
          onSelect={() => workbench.set({ dialog: { kind: 'preference' } })}
        >
          Choose between variants
        </MenuItem>
      )}
      <MenuSeparator />
      {canEdit && (
        <MenuItem
          icon={EyeOff}
          disabled={labelFirst === 'expected'}
          onSelect={() => workbench.setLabelFirst('expected')}
        >
          Label first: expected values
        </MenuItem>
      )}
      <MenuItem
        icon={EyeOff}
        disabled={labelFirst === 'rating' || !canAnswer}
        onSelect={() => workbench.setLabelFirst('rating')}
      >
        Label first: ratings
      </MenuItem>
      {canEdit && (
        <>
          <MenuSeparator />
          <MenuItem
            icon={Bug}
            hint={isFailuresOpen ? '✓' : undefined}
            disabled={!!labelFirst}
            onSelect={() => analyzeFailures(workbench)}
          >
            Analyze failures
          </MenuItem>
          {hasJudge && (
            <MenuItem
              icon={Scale}
              disabled={!!labelFirst}
              onSelect={() => workbench.set({ dialog: { kind: 'tuning' } })}
            >
              Tune a judge
            </MenuItem>
          )}
        </>
      )}
      <MenuSeparator />
      <MenuItem icon={Users} onSelect={() => workbench.set({ dialog: { kind: 'team' } })}>
        {hasTeam ? 'Team progress' : 'Split among people'}
      </MenuItem>
      {canEdit && (
        <MenuItem icon={Merge} onSelect={() => workbench.set({ dialog: { kind: 'merge' } })}>
          Merge a file
        </MenuItem>
      )}
      {hasOtherRaters && (
        <MenuItem icon={Equal} onSelect={() => workbench.set({ dialog: { kind: 'agreement' } })}>
          Agreement between raters
        </MenuItem>
      )}
      {hasOtherRaters && canEdit && (
        <MenuItem
          icon={Gavel}
          onSelect={() => workbench.set({ dialog: { kind: 'disagreements' } })}
        >
          Settle disagreements
        </MenuItem>
      )}
    </>
  );
}

export function ReviewMenu(): ReactNode {
  const workbench = useWorkbench();
  // Fetched with the toolbar, so that a number typed right after Space finds its question.
  useAnswering();
  return (
    <Menu returnsToSheet trigger={<MenuButton icon={ClipboardCheck}>Review</MenuButton>}>
      <MenuItem icon={Maximize2} hint="Space, Enter" onSelect={() => startReview(workbench)}>
        Review mode
      </MenuItem>
      {!workbench.frozen && <RatingItems />}
    </Menu>
  );
}
