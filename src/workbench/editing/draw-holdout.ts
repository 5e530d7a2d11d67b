import { replaceHoldout } from '#core/commands/marks';
import { hasData } from '#core/model/dataset';
import { gather } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';
import { drawFrom, rankCase, type Draw } from '#core/stats/stratified-draw';
import { finishSteps } from '#workbench/session/steps';
import type { Workbench } from '#workbench/session/workbench';

/** Ranking hashes every cell, so it is done once, before the edit. */
export function drawHoldout(workbench: Workbench, draw: Draw): Promise<void> {
  return workbench.runJob('Drawing a holdout', async ({ signal, report }) => {
    const ranking = gather(workbench.draft.cases, (each) =>
      hasData(each) ? [rankCase(each, draw)] : [],
    );
    const drawn = drawFrom(await finishSteps(ranking, signal, report), draw);
    void workbench.perform(
      'Holding out',
      (draft) => replaceHoldout(draft, drawn),
      (edit) => {
        if (edit) workbench.offerUndo(`Held out ${counted(drawn.size, 'case')}.`);
        else workbench.notify({ text: 'This draw gives the holdout that the dataset has.' });
      },
    );
  });
}
