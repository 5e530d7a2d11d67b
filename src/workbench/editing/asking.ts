// What the inspector or review mode asks of a case, and where it goes once that is answered.
import type { CaseId, Variant } from '#core/model/dataset';
import {
  asksOf,
  preferencesOf,
  stageOf,
  variantsToLabel,
  type Ask,
  type Stage,
} from '#core/model/labels/done';
import { questionsOf, type Preference } from '#core/model/labels/questions';
import { isRatedBy } from '#core/model/labels/ratings';
import { variantWith } from '#core/model/variants';
import { notify } from '#workbench/session/notices';
import { rowIndexOf } from '#workbench/session/selection';
import { ghostRow } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';

export function canRate({ canAnswer, labelFirst }: Workbench): boolean {
  return canAnswer && labelFirst !== 'expected';
}

export function hasQuestions({ state }: Workbench): boolean {
  return questionsOf(state.settings).length > 0;
}

/** The preference that is being asked blind. Only review mode asks one. */
export function pairAsked(workbench: Workbench): Preference | undefined {
  const { isReviewing, preference, settings } = workbench.state;
  if (!isReviewing || preference === false || !canRate(workbench)) return undefined;
  const pairs = preferencesOf(settings);
  return pairs.find(({ id }) => id === preference) ?? pairs[0];
}

/** While outputs are hidden, only the questions about the case are left. */
export function asksHere(workbench: Workbench, id: CaseId): Ask[] {
  if (!workbench.canAnswer) return [];
  const asks = asksOf(workbench.draft, id, pairAsked(workbench));
  return canRate(workbench) ? asks : asks.filter(({ question }) => question.about === 'case');
}

export function stageHere(workbench: Workbench, id: CaseId): Stage {
  if (!hasQuestions(workbench)) {
    // Progress asks this of every case in view, so the usual dataset takes the short way.
    const testCase = workbench.draft.case(id);
    if (!testCase?.output) return 'unasked';
    return isRatedBy(testCase, workbench.viewer) ? 'done' : 'open';
  }
  return stageOf(asksHere(workbench, id), workbench.viewer);
}

export function isDoneHere(workbench: Workbench, id: CaseId): boolean {
  return stageHere(workbench, id) === 'done';
}

/** The first case after this row with something left to answer, going round to the view's top. */
export function nextOpen(
  workbench: Workbench,
  row: CaseId,
  isOpen = (id: CaseId): boolean => stageHere(workbench, id) === 'open',
): CaseId | undefined {
  const { viewIds } = workbench.state;
  const start = rowIndexOf(viewIds, row);
  for (let step = 1; step <= viewIds.length; step++) {
    const id = viewIds[(start + step) % (viewIds.length + 1)] ?? ghostRow;
    if (isOpen(id)) return id;
  }
  return undefined;
}

interface Unfinished {
  readonly variant: Variant;
  /** Its first case in view with something left to answer. */
  readonly row: CaseId;
}

/** Where the work goes on once the variant on show is done. */
export function unfinishedElsewhere(workbench: Workbench): Unfinished | undefined {
  const { settings, viewIds } = workbench.state;
  if (!canRate(workbench) || preferencesOf(settings).length > 0) return undefined;
  for (const id of variantsToLabel(settings)) {
    if (id === workbench.variant) continue;
    const row = viewIds.find((each) => stageHere(workbench.of(id), each) === 'open');
    if (row !== undefined) return { variant: variantWith(settings, id) as Variant, row };
  }
  return undefined;
}

export function goOnWith(workbench: Workbench, { variant, row }: Unfinished): void {
  workbench.showCase(row);
  workbench.set({ focus: variant.id });
}

/** With auto-advance on. Correcting one of several answers stays, since more may need correcting. */
export function advanceIfDone(workbench: Workbench, id: CaseId, wasDone: boolean): void {
  if (!workbench.state.preferences.autoAdvance || !isDoneHere(workbench, id)) return;
  if (wasDone && asksHere(workbench, id).length > 1) return;
  const row = nextOpen(workbench, id);
  if (row !== undefined) return workbench.moveCursor({ ...workbench.state.active, row });
  const next = unfinishedElsewhere(workbench);
  if (!next)
    return notify({ text: hasQuestions(workbench) ? 'Every case in view is done.' : allRated });
  if (wasDone) return;
  goOnWith(workbench, next);
  notify({ text: `That variant is done. These are the outputs of ${next.variant.name}.` });
}

export const allRated = 'Every output in view is rated.';
