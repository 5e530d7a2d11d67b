import { renumbered } from '#core/formats/redaction/placeholders';
import { inputsOf } from '#core/grading/inputs';
import { cellOf, type Case, type Column, type CaseTable } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { filtered, stepThrough, type Steps } from '#core/model/lists/steps';
import { isSameText, keyOf } from './incoming';
import { matchColumns } from './match-columns';

export interface KnownCases {
  /** The sheet's case for each of the file's that is already there. */
  readonly pairs: ReadonlyMap<Case, Case>;
  /** What the pairs were told by, in words. */
  readonly toldBy: readonly string[];
  /** How many have other text in the file, in a column that both sides have. */
  readonly differing: number;
}

type ColumnPair = readonly [theirs: Column, mine: Column];

function* grouped(cases: Iterable<Case>, columns: readonly Column[]): Steps<Map<string, Case[]>> {
  const ids = columns.map(({ id }) => id);
  const groups = new Map<string, Case[]>();
  yield* stepThrough(cases, (testCase) => {
    const text = keyOf(testCase, ids);
    if (text && !groups.get(text)?.push(testCase)) groups.set(text, [testCase]);
  });
  return groups;
}

/**
 * Finds a file's cases in the sheet: by `case_id`, then by all their cells, then by an `id` column
 * or else the input. A case of the sheet stands for one of the file's at most.
 */
export function* findKnownCases(draft: Draft, file: CaseTable): Steps<KnownCases> {
  const shared: ColumnPair[] = [...matchColumns(draft.columns, file.columns)];
  const pairs = new Map<Case, Case>();
  const toldBy = new Set<string>();
  const free = new Set(draft.cases);
  const pair = (theirs: Case, mine: Case | undefined, label: string): void => {
    if (!mine || !free.delete(mine)) return;
    pairs.set(theirs, mine);
    toldBy.add(label);
  };
  function* pairBy(columns: readonly ColumnPair[], label: string, mayRepeat: boolean): Steps<void> {
    const left = yield* filtered(file.cases, (each) => !pairs.has(each));
    if (left.length === 0 || columns.length === 0) return;
    const [own, other] = [columns.map(([, mine]) => mine), columns.map(([theirs]) => theirs)];
    const candidates = yield* grouped(free, own);
    yield* stepThrough(yield* grouped(left, other), ([key, group]) => {
      const found = candidates.get(key) ?? [];
      if (mayRepeat || (group.length === 1 && found.length === 1))
        group.forEach((theirs, at) => pair(theirs, found[at], label));
    });
  }

  yield* stepThrough(file.cases, (theirs) => pair(theirs, draft.case(theirs.id), 'case_id'));
  const isShared = (column: Column): boolean => shared.some(([, mine]) => mine === column);
  // Two traces are two cases, however alike their conversations are.
  const [first] = file.cases;
  const traceId = shared.find(
    ([theirs]) => theirs.name === 'trace_id' && first && cellOf(first, theirs.id) === first.id,
  );
  const id = traceId?.[1] ?? draft.columnNamed('id');
  const naming = id && isShared(id) ? [id] : inputsOf(draft);
  // Columns that only label a case, such as its topic, do not make two cases the same.
  const isNamed = naming.every(isShared);
  if (isNamed || shared.length === file.columns.length) yield* pairBy(shared, 'cells', true);
  if (isNamed) {
    const columns = shared.filter(([, mine]) => naming.includes(mine));
    yield* pairBy(columns, naming.map(titleOf).join(' and '), false);
  }

  const differing = yield* filtered(pairs, ([theirs, mine]) =>
    differs(shared.map(([from, to]) => [cellOf(theirs, from.id), cellOf(mine, to.id)])),
  );
  return { pairs, toldBy: [...toldBy], differing: differing.length };
}

/**
 * Whether the file has other text for a case. An empty cell has none, and neither have cells whose
 * placeholders are only numbered anew, as they are by each import.
 */
export function differs(cells: readonly (readonly [theirs: string, mine: string])[]): boolean {
  const filled = cells.filter(([theirs]) => theirs !== '');
  if (filled.every(([theirs, mine]) => isSameText(theirs, mine))) return false;
  const own = renumbered(filled.map(([, mine]) => mine));
  return renumbered(filled.map(([theirs]) => theirs)).some(
    (text, at) => !isSameText(text, own[at] as string),
  );
}
