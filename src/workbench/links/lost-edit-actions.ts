import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { filtered, type Steps } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';
import type { Deletion } from '#core/sharing/losses/deletion';
import { deletedThing, isLoss, keyOf, type Finding } from '#core/sharing/losses/lost-edits';
import { itemIn } from '#core/sharing/losses/places';
import { renameNamesakes } from '#core/model/edits/namesakes';
import { isStillOwn } from '#core/model/edits/take-back';
import { addDismissed } from '#storage/dismissed-findings';
import { perform } from '#workbench/session/large-edits';
import type { Workbench } from '#workbench/session/workbench';
import type { SharedTab } from './shared-tab';

export { watchDismissed } from '#storage/dismissed-findings';
export { dismissOverwritten, watchOverwritten } from '#storage/sharing/evals/overwritten';

/** As one undo step. What the team has brought back meanwhile stays as it is. */
export async function bringBack(
  workbench: Workbench,
  tab: SharedTab,
  deletions: readonly Deletion[],
): Promise<void> {
  const { sheet } = workbench;
  const edits = await Promise.all(
    deletions.map(({ kind, id }) => tab.ask('bringBack', { kind, id })),
  );
  const [only] = deletions.length === 1 ? deletions : [];
  const what = only ? deletedThing(only) : counted(deletions.length, 'deletion');
  function* command(draft: Draft): Steps<Edit> {
    const due = edits.filter((_, at) => !itemIn(draft, deletions[at] as Deletion));
    const assignments = yield* filtered(
      due.flatMap((each) => each.assignments),
      (each) => isStillOwn(draft, each),
    );
    return { label: `bring back ${only ? `a ${only.kind}` : what}`, assignments };
  }
  await perform(sheet, 'Bringing back', command, (edit) => {
    if (!edit) throw new Problem('There is nothing to bring back: it is in the sheet already.');
    sheet.applyWithoutUndo((draft) => renameNamesakes(draft, edit.assignments));
    workbench.offerUndo(only ? `Brought back ${what}.` : `Took back ${what}.`);
  });
}

/** An overwritten value is discarded in every browser. The rest are only hidden in this one. */
export async function dismiss(
  workbench: Workbench,
  tab: SharedTab,
  findings: readonly Finding[],
): Promise<void> {
  const { losses, skipped } = tab.store.getState().findings;
  const present = new Set([...losses, ...skipped].map(keyOf));
  await addDismissed(workbench.id, findings.map(keyOf), present);
  const overwritten = findings.filter(isLoss).filter(({ deletion }) => !deletion);
  if (overwritten.length > 0) await tab.ask('dismiss', overwritten);
}
