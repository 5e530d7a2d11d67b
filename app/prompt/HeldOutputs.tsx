import { copyingColumnToOutputs } from '#core/commands/outputs';
import { followedColumn, isHeld } from '#core/model/edits/following';
import { counted } from '#core/model/wording';
import { tally } from '#core/prompt/tally';
import type { ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';

/** Outputs whose text is in no cell are replaced only when the user says so. */
export function HeldOutputs(): ReactNode {
  const workbench = useWorkbench();
  useSettledRevision('draftRevision');
  const isHidden = useView((state) => state.labelFirst === 'expected');
  const source = followedColumn(workbench.draft);
  const held = source ? tally(workbench.draft, 'held') : 0;
  if (!source || isHidden || held === 0) return null;

  const title = workbench.draft.columnTitle(source.column) ?? '';
  const update = (): void => {
    focusSheet();
    void workbench.perform(
      'Copying outputs',
      (draft) => copyingColumnToOutputs(draft, source, draft.cases.filter(isHeld)),
      (edit) => edit && workbench.offerUndo(`Updated ${counted(held, 'output')} from “${title}”.`),
    );
  };
  const keep = (): void => {
    focusSheet();
    if (workbench.setSetting('outputSource', undefined))
      workbench.offerUndo(`The outputs stay as they are, and do not follow “${title}”.`);
  };
  return (
    <Banner
      label="Outputs that differ"
      actions={
        <>
          <Button small onClick={keep}>
            Stop following the column
          </Button>
          <Button small look="primary" onClick={update}>
            Update from the column
          </Button>
        </>
      }
    >
      In {counted(held, 'case')} the output differs from “{title}”, and is marked out of date.
      Evaluate grades the output, not the cell.
    </Banner>
  );
}
