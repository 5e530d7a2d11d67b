// Labelled outputs in a merge. Every case here is projected on one variant, with the sheet's ids.
import { isSameText } from '#core/commands/incoming/incoming';
import { assignCaseField, type Assignment } from '#core/model/change';
import { isSameOutput } from '#core/model/conversation/reply';
import { cellOf, type Case, type LabelledOutput } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { valueIn, withValue } from '#core/model/entries';
import { fingerprint } from '#core/model/fingerprint';
import { isKeepable, labelledOutputsKept, labelsOn } from '#core/model/labels/labelled-outputs';
import type { Answer } from '#core/model/labels/questions';
import { counted } from '#core/model/wording';
import { hasTwoOutputs, type Difference } from './differences';

const hashOf = (cell: string | number): number =>
  typeof cell === 'string' ? fingerprint(cell) : cell;

function isSameKept(own: LabelledOutput, other: LabelledOutput): boolean {
  return (
    isSameOutput(own.output, other.output) &&
    Object.entries(other.cells).every(
      ([id, cell]) => hashOf(own.cells[id] ?? cell) === hashOf(cell),
    )
  );
}

function withNewerLabels(own: LabelledOutput, other: LabelledOutput): LabelledOutput {
  return labelsOn(other, other.output).reduce((kept, { path, answer }) => {
    const before = valueIn(kept, path) as Answer | undefined;
    return !before || (answer.time ?? -1) > (before.time ?? -1)
      ? withValue(kept, path, answer)
      : kept;
  }, own);
}

/** Mine come first, so that the limit drops none of them. Unset if theirs add nothing. */
function joined(mine: Case, theirs: readonly LabelledOutput[] = []): LabelledOutput[] | undefined {
  const before = mine.labelledOutputs ?? [];
  const all = [...before];
  for (const other of theirs) {
    const at = all.findIndex((own) => isSameKept(own, other));
    if (at >= 0) all[at] = withNewerLabels(all[at] as LabelledOutput, other);
    else if (all.length < labelledOutputsKept) all.push(other);
  }
  return all.some((each, at) => each !== before[at]) ? all : undefined;
}

/** For the preview. What is assigned depends on the side that is chosen. */
export function labelledDifferences(mine: Case, theirs: Case): Difference[] {
  if (!theirs.labelledOutputs || !joined(mine, theirs.labelledOutputs)) return [];
  const said = ({ labelledOutputs: kept }: Case): string =>
    kept ? counted(kept.length, 'earlier output') : '';
  const sides = { mine: said(mine), theirs: said(theirs) };
  return [{ field: 'Labelled outputs', ...sides, isConflict: false, assignments: [] }];
}

/** Their output, where it is labelled and mine is kept instead. `keepLabelled` does the reverse. */
function declined(draft: Draft, mine: Case, theirs: Case): LabelledOutput[] {
  const { output } = theirs;
  if (!output || !hasTwoOutputs(mine, theirs) || !isKeepable(theirs, draft)) return [];
  const labels = labelsOn(theirs, output);
  if (labels.every(({ answer }) => answer.value === undefined)) return [];
  const cells = draft.columns.map(({ id }) => {
    const [own, other] = [cellOf(mine, id), cellOf(theirs, id)];
    const differs = own && other && !isSameText(own, other);
    return [id, differs ? other : fingerprint(own || other)] as const;
  });
  const bare: LabelledOutput = { output, cells: Object.fromEntries(cells) };
  return [labels.reduce((kept, { path, answer }) => withValue(kept, path, answer), bare)];
}

export function assignLabelled(
  draft: Draft,
  mine: Case,
  theirs: Case,
  keepsMine: boolean,
): Assignment[] {
  const latest = keepsMine ? declined(draft, mine, theirs) : [];
  const all = joined(mine, latest.concat(theirs.labelledOutputs ?? []));
  return all ? assignCaseField(mine, 'labelledOutputs', all) : [];
}
