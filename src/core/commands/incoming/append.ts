import { readsAsJson } from '#core/formats/json/json-text';
import { assignCaseField, type Assignment } from '#core/model/change';
import {
  cellOf,
  type Case,
  type Column,
  type ColumnId,
  type CaseTable,
  type Settings,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { filtered, gather, inParts, stepThrough, type Steps } from '#core/model/lists/steps';
import { firstVariant } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { Alignment, withOutputsHeld } from './align';
import { isSameText } from './incoming';
import { differs, findKnownCases } from './known-cases';
import { matchColumns } from './match-columns';
import type { Targets } from './match-questions';
import { matchVariants } from './match-variants';
import { addingCases, type CasesAdded, type NewCase } from '../cases';
import { writeCells } from '../cells';
import { addColumns, assignColumnField, addingColumn } from '../columns';

/** What to do with a case of the file that the sheet already has. */
export type IfKnown = 'skip' | 'update' | 'add';

/** With `settings`, it has variants or questions. */
type Appended = CaseTable & { readonly settings?: Settings };

export interface CasesAppended extends CasesAdded {
  readonly updated: number;
  readonly skipped: number;
}

/** A case of the sheet, and the file's cells that replace its own. */
type Updates = ReadonlyMap<Case, Pick<Case, 'cells' | 'quoted'>>;

/** Adds a file's cases after the others. A taken id is replaced. */
export function* appendCases(
  draft: Draft,
  file: Appended,
  ifKnown: IfKnown = 'add',
): Steps<CasesAppended> {
  // A file with variants has its cases as they are stored. Any other is of the draft's own variant.
  const variant = file.settings ? firstVariant : draft.variant;
  return yield* draft.editingIn(variant, yield* appendTo(draft.of(variant), file, ifKnown));
}

/** Gives the sheet the file's variants and questions, and the fresh cases their outputs and answers. */
function* aligned(
  draft: Draft,
  file: Required<Appended>,
  fresh: readonly Case[],
  columns: Targets['columns'],
  added: readonly Column[],
): Steps<[Assignment[], NewCase[]]> {
  const known = yield* findKnownCases(draft, file);
  const pairs = yield* gather(known.pairs, ([theirs, mine]) => [{ mine, theirs }]);
  const variants = matchVariants(draft.settings, file.settings, pairs);
  const alignment = new Alignment(draft, file, { columns, variants }, added);
  const cases = yield* gather(fresh, (each) => [
    {
      ...withOutputsHeld(alignment.moved(each), alignment.after),
      id: draft.case(each.id) ? undefined : each.id,
    },
  ]);
  const [refused] = alignment.refusedIn(file.cases);
  if (!refused) return [alignment.assignments, cases];
  throw new Problem(
    `Nothing was appended: in case ${formatCount(refused.number)} of the file, ${refused.cause}. Edit the question or the file.`,
  );
}

function* appendTo(draft: Draft, file: Appended, ifKnown: IfKnown): Steps<CasesAppended> {
  const targets = matchColumns(draft.columns, file.columns);
  const missing = file.columns.filter((column) => !targets.has(column));
  const headers = missing.map(({ name, header = name }) => header);
  const added = addColumns(draft, headers).columns.map((column, index): Column => {
    const theirs = missing[index] as Column;
    const { header, ...traits } = theirs;
    targets.set(theirs, { ...traits, ...column });
    return { ...traits, ...column };
  });
  const ids = new Map([...targets].map(([theirs, mine]) => [theirs.id, mine.id]));
  const targetOf = (id: ColumnId): ColumnId => ids.get(id) ?? id;
  const moved = ({ id, order, cells, quoted, ...rest }: Case): NewCase => ({
    ...rest,
    id: draft.case(id) ? undefined : id,
    cells: Object.fromEntries(Object.entries(cells).map(([from, text]) => [targetOf(from), text])),
    ...(quoted && { quoted: quoted.map(targetOf) }),
  });

  const known =
    ifKnown === 'add' ? new Map<Case, Case>() : (yield* findKnownCases(draft, file)).pairs;
  const fresh = yield* filtered(file.cases, (each) => !known.has(each));
  const { settings } = file;
  const [setup, arrivals] =
    settings && fresh.length > 0
      ? yield* aligned(draft, { ...file, settings }, fresh, ids, added)
      : [[], yield* inParts(fresh, (part) => part.map(moved))];
  const cases = yield* addingCases(draft, arrivals);
  const addedIds = new Set(added.map(({ id }) => id));
  const updates = new Map<Case, NewCase>();
  yield* stepThrough(ifKnown === 'update' ? known : [], ([theirs, mine]) => {
    const changed = update(mine, moved(theirs), addedIds);
    if (changed) updates.set(mine, changed);
  });
  const written = yield* inParts([...updates], (part) => {
    const writes = part.flatMap(([{ id }, { cells }]) =>
      Object.entries(cells).map(([column, text]) => ({ id, column, text })),
    );
    return writeCells(draft, writes).assignments;
  });
  const nowJson = [...targets].flatMap(([{ json }, mine]) => (json && !mine.json ? mine : []));
  const assignments = added.map(addingColumn).concat(
    setup,
    nowJson.flatMap((column) => assignColumnField(column, 'json', true)),
    yield* keepKinds(draft, nowJson, updates),
    written,
    cases.assignments,
  );
  const count = cases.ids.length + updates.size;
  return {
    label: `append ${counted(count, 'case')}`,
    ids: cases.ids,
    updated: updates.size,
    skipped: known.size - updates.size,
    assignments: count > 0 ? assignments : [],
  };
}

/** Nothing, if the file has no other text for the case. What it leaves empty stays as it is. */
function update(
  mine: Case,
  { cells, quoted }: NewCase,
  added: ReadonlySet<ColumnId>,
): NewCase | undefined {
  const given = Object.entries(cells);
  // A column that is new to the sheet is filled, and says nothing of the other cells.
  const held = given.filter(([id]) => !added.has(id));
  const isOther = differs(held.map(([id, text]) => [text, cellOf(mine, id)]));
  const changed = given.filter(
    ([id, text]) => (isOther || added.has(id)) && !isSameText(text, cellOf(mine, id)),
  );
  return changed.length > 0 ? { cells: Object.fromEntries(changed), quoted } : undefined;
}

/** The file's JSON values go back out as JSON, while the text that was there stays text. */
function keepKinds(
  draft: Draft,
  nowJson: readonly Column[],
  updates: Updates,
): Steps<Assignment[]> {
  return gather(nowJson.length > 0 ? draft.cases : updates.keys(), (testCase) => {
    const { cells = {}, quoted = [] } = updates.get(testCase) ?? {};
    const before = testCase.quoted ?? [];
    const after = nowJson
      .flatMap(({ id }) => (readsAsJson(cellOf(testCase, id)) ? id : []))
      .concat(before)
      .filter((id) => !(id in cells))
      .concat(quoted.filter((id) => id in cells));
    if (after.join() === before.join()) return [];
    return assignCaseField(testCase, 'quoted', after.length > 0 ? after : undefined);
  });
}
