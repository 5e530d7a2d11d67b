import { isSameAnswer } from '#core/model/labels/answer-sets';
import type { Assignment, CaseField } from '#core/model/change';
import { isBlankRow, type Case, type CaseId, type ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSame, valueIn, withValue } from '#core/model/entries';
import type { Answer } from '#core/model/labels/questions';
import { firstVariant, variantCaseFields, variantsOf } from '#core/model/variants';

import { caseLines } from './conflict-texts';
import { sharedCase } from './shared';
import type { MergeSide } from './sides';
import {
  holder,
  holdersIn,
  isHeldIn,
  pathOf,
  slotLabel,
  slotLine,
  slotsOf,
  slotText,
  valueOf,
  type Holder,
  type Slot,
} from './slots';
import {
  mergeSides,
  mergeValue,
  otherSide,
  parties,
  three,
  type Party,
  type Referee,
  type Three,
} from './three-way';

const marks = ['holdout', 'mustPass'] as const;

/** Of one person's two answers. */
function later({ disk, sheet }: Three<Answer | string | undefined>): MergeSide | undefined {
  if (typeof disk !== 'object' || typeof sheet !== 'object') return undefined;
  const isTimed = disk.time !== undefined && sheet.time !== undefined && disk.time !== sheet.time;
  if (!isTimed && !isSameAnswer(disk, sheet)) return undefined;
  return (sheet.time ?? -1) > (disk.time ?? -1) ? 'sheet' : 'disk';
}

/** Merges the cases under the setups that the merge has arrived at. */
export class CaseMerge {
  readonly assignments = three((): Assignment[] => []);
  private readonly had: Three<ReadonlySet<Holder>>;
  private readonly has: Three<ReadonlySet<Holder>>;
  /** The columns whose cells are merged. */
  private readonly columns: readonly ColumnId[];

  constructor(
    private readonly drafts: Three<Draft>,
    setups: Three<Draft>,
    private readonly referee: Referee,
  ) {
    this.had = three((party) => holdersIn(drafts[party]));
    this.has = three((party) => holdersIn(setups[party]));
    this.columns = setups.sheet.columns
      .map(({ id }) => id)
      .filter((id) => mergeSides.every((side) => this.has[side].has(holder('column', id))));
  }

  run(only?: ReadonlySet<CaseId>): void {
    const gainsHolder = parties.some((party) =>
      [...this.has[party]].some((each) => !this.had[party].has(each)),
    );
    if (only && !gainsHolder) return only.forEach((id) => this.merge(id));
    const { base, disk, sheet } = this.drafts;
    let everywhere = 0;
    for (const { id } of disk.cases) if (this.merge(id)) everywhere++;
    if (everywhere < sheet.caseCount)
      for (const id of sheet.caseIds) if (!disk.case(id)) this.merge(id);
    if (everywhere < base.caseCount)
      for (const id of base.caseIds) if (!disk.case(id) && !sheet.case(id)) this.merge(id);
  }

  /** Empties the columns, variants and questions that a party loses. It goes before their removal. */
  clearing(party: Party): Assignment[] {
    const lost = new Set([...this.had[party]].filter((each) => !this.has[party].has(each)));
    if (lost.size === 0) return [];
    const draft = this.drafts[party];
    const variants = variantsOf(draft.settings).filter(({ id }) => lost.has(holder('variant', id)));
    const fields = variantCaseFields.filter(
      (field) => field !== 'ratings' && field !== 'outputAnswers',
    );
    const deleted = new Set(
      this.assignments[party].flatMap((each) => (each.to === 'case' ? each.id : [])),
    );
    return draft.cases
      .filter(({ id }) => !deleted.has(id))
      .flatMap((testCase) => {
        const { id } = testCase;
        const slots = slotsOf(testCase).filter(
          (slot) => isHeldIn(this.had[party], slot) && !isHeldIn(this.has[party], slot),
        );
        const made = variants.flatMap(({ id: variant }) =>
          fields.flatMap((field) => {
            const before = valueIn(
              testCase,
              variant === firstVariant ? [field] : ['others', variant, field],
            );
            return before === undefined ? [] : { to: 'caseField', id, field, variant, before };
          }),
        );
        return [
          ...slots.map((slot) => ({ ...slot, before: valueOf(testCase, slot) })),
          ...made,
        ] as Assignment[];
      });
  }

  /** Says whether all three have the case. */
  private merge(id: CaseId): boolean {
    const base = this.drafts.base.case(id);
    const disk = this.drafts.disk.case(id);
    const sheet = this.drafts.sheet.case(id);
    if (!disk || !sheet) this.mergeExistence(id, { base, disk, sheet });
    else if (!base || !this.isAlike(disk, sheet) || !this.isAlike(base, sheet))
      this.mergeFields(id, base, disk, sheet);
    return !!base && !!disk && !!sheet;
  }

  private mergeExistence(id: CaseId, { base, disk, sheet }: Three<Case | undefined>): void {
    const side = disk ? 'disk' : 'sheet';
    const kept = disk ?? sheet;
    // A blank row is no case yet. It stays in the sheet, where Undo may fill it again.
    if (!kept || (!disk && this.isBlankInSheet(kept))) {
      if (base) this.assignments.base.push({ to: 'case', id, before: base });
      return;
    }
    const winner = base ? this.deletionWinner(base, kept, side) : side;
    if (!winner) return;
    if (winner !== side) return void this.assignments[side].push({ to: 'case', id, before: kept });
    const after = this.portable(kept, otherSide(side));
    const { provenance } = kept;
    if (side === 'disk')
      this.assignments.sheet.push({
        to: 'case',
        id,
        after: provenance ? { ...after, provenance } : after,
      });
    else if (!isBlankRow(after)) this.assignments.disk.push({ to: 'case', id, after });
  }

  private isBlankInSheet(testCase: Case): boolean {
    if (isBlankRow(testCase)) return true;
    const isFetched = (id: ColumnId): boolean => !this.had.sheet.has(holder('column', id));
    return !testCase.mustPass && Object.keys(testCase.cells).every(isFetched);
  }

  /** Quick, since most cases are. It may say no for a difference that is not merged. */
  private isAlike(a: Case, b: Case): boolean {
    if (a === b) return true;
    if (a.order !== b.order || !a.holdout !== !b.holdout || !a.mustPass !== !b.mustPass)
      return false;
    for (const column of this.columns) if (a.cells[column] !== b.cells[column]) return false;
    if (!isSame(a.quoted, b.quoted) || !isSame(a.caseAnswers, b.caseAnswers)) return false;
    if (!isSame(a.ratings, b.ratings) || !isSame(a.outputAnswers, b.outputAnswers)) return false;
    if (!a.others && !b.others) return true;
    for (const variant in { ...a.others, ...b.others }) {
      const [own, other] = [a.others?.[variant], b.others?.[variant]];
      if (
        !isSame(own?.ratings, other?.ratings) ||
        !isSame(own?.outputAnswers, other?.outputAnswers)
      )
        return false;
    }
    return true;
  }

  private isMerged(slot: Slot): boolean {
    return isHeldIn(this.has.disk, slot) && isHeldIn(this.has.sheet, slot);
  }

  /** What a party may take of a case. */
  private portable(testCase: Case, to: Party): Case {
    const shared = sharedCase(testCase);
    const hasOnlyCells =
      !shared.ratings && !shared.outputAnswers && !shared.caseAnswers && !shared.others;
    const isTaken = (id: ColumnId): boolean => this.columns.includes(id);
    if (hasOnlyCells && to !== 'base' && Object.keys(shared.cells).every(isTaken)) return shared;
    return slotsOf(shared)
      .filter((slot) => !this.isMerged(slot) || !isHeldIn(this.has[to], slot))
      .reduce((rest, slot) => withValue(rest, pathOf(slot), undefined), shared);
  }

  /** The side that deleted it, unless the other has edited it. */
  private deletionWinner(base: Case, kept: Case, keeper: MergeSide): MergeSide | undefined {
    const isEdit = (slot: Slot): boolean =>
      isHeldIn(this.had[keeper], slot) &&
      isHeldIn(this.has[keeper], slot) &&
      !isSame(valueOf(base, slot), valueOf(kept, slot));
    // An answer that is gone went with its case, as when files are committed one by one.
    const slots = [...slotsOf(kept), ...slotsOf(base).filter(({ to }) => to === 'cell')];
    if (!slots.some(isEdit) && marks.every((mark) => !base[mark] === !kept[mark]))
      return otherSide(keeper);
    const textOf = (testCase: Case, draft: Draft): string =>
      [
        ...caseLines(testCase, draft),
        ...slotsOf(testCase).flatMap((slot) =>
          slot.to === 'cell' ? [] : slotLine(testCase, slot, draft),
        ),
      ].join('\n');
    const texts = {
      base: textOf(base, this.drafts.base),
      [keeper]: textOf(kept, this.drafts[keeper]),
    };
    return this.referee.winner(['case', kept.id], { label: 'Whole case', case: kept.id, ...texts });
  }

  private mergeFields(id: CaseId, base: Case | undefined, disk: Case, sheet: Case): void {
    if (!base && this.isAlike(disk, sheet))
      return void this.assignments.base.push({
        to: 'case',
        id,
        after: this.portable(disk, 'base'),
      });
    // A case that both sides added enters the base with what they agree on.
    const ancestor = base ?? { id, order: disk.order, cells: {} };
    if (!base) this.assignments.base.push({ to: 'case', id, after: ancestor });
    const cases = { base: ancestor, disk, sheet };
    const assignField = (
      field: CaseField,
      after: Three<unknown>,
      before = three((party): unknown => cases[party][field]),
    ): void => {
      for (const party of parties) {
        if (isSame(before[party], after[party])) continue;
        this.assignments[party].push({
          to: 'caseField',
          id,
          field,
          before: cases[party][field],
          after: after[party],
        } as Assignment);
      }
    };
    const orders = three((party) => cases[party].order);
    assignField('order', base ? mergeValue(orders, () => 'disk') : three(() => disk.order));
    for (const mark of marks) {
      const before = three((party) => (cases[party][mark] ? true : undefined));
      assignField(
        mark,
        mergeValue(before, () => undefined),
        before,
      );
    }

    const slots = new Map(
      parties
        .flatMap((party) => slotsOf(cases[party]))
        .map((slot) => [JSON.stringify(pathOf(slot)), slot]),
    );
    const quoted = three((party) => new Set(cases[party].quoted));
    const wasQuoted = three((party) => new Set(quoted[party]));
    for (const slot of slots.values()) {
      if (!this.isMerged(slot)) continue;
      const before = three((party) => valueOf(cases[party], slot));
      const after = this.mergeSlot(slot, before);
      const changed = parties.filter((party) => !isSame(before[party], after[party]));
      for (const party of changed)
        this.assignments[party].push({
          ...slot,
          before: before[party],
          after: after[party],
        } as Assignment);
      if (slot.to !== 'cell') continue;
      const { column } = slot;
      const copy = (from: Party, to: Party): unknown =>
        wasQuoted[from].has(column) ? quoted[to].add(column) : quoted[to].delete(column);
      const taker = mergeSides.find((side) => changed.includes(side));
      if (taker) copy(otherSide(taker), taker);
      else if (before.disk !== before.sheet || !isHeldIn(this.has.base, slot)) continue;
      else if (wasQuoted.disk.has(column) === wasQuoted.sheet.has(column)) copy('disk', 'base');
      else if (wasQuoted.disk.has(column) !== wasQuoted.base.has(column)) copy('disk', 'sheet');
    }
    const listed = (sets: Three<Set<ColumnId>>): Three<ColumnId[] | undefined> =>
      three((party) => (sets[party].size > 0 ? [...sets[party]] : undefined));
    assignField('quoted', listed(quoted), listed(wasQuoted));
  }

  private mergeSlot(
    slot: Slot,
    values: Three<string | Answer | undefined>,
  ): Three<string | Answer | undefined> {
    // A side that gains the column, or gets it back, has not cleared it.
    const gainer = mergeSides.find((side) => !isHeldIn(this.had[side], slot));
    if (gainer) return { ...values, [gainer]: values[otherSide(gainer)] };
    const merged = mergeValue(
      values,
      () =>
        later(values) ??
        this.referee.winner([slot.id, ...pathOf(slot)], {
          label: slotLabel(slot, values.sheet ?? values.disk, this.drafts.sheet),
          case: slot.id,
          ...(slot.to === 'cell' && { column: slot.column }),
          ...three((party) => slotText(slot, values[party], this.drafts[party])),
        }),
    );
    return isHeldIn(this.has.base, slot) ? merged : { ...merged, base: values.base };
  }
}
