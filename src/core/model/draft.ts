import { areCellsOfOneCase, type Assignment, type CellAssignment, type Edit } from './change';
import type {
  Case,
  CaseId,
  Column,
  ColumnId,
  Criterion,
  CriterionId,
  DatasetContent,
  Ordered,
  Settings,
  VariantId,
} from './dataset';
import { valueIn, withValue } from './entries';
import { titleOf } from './names';
import { OrderedItems, type Packed } from './lists/ordered-items';
import { inParts, itemsPerStep, type Steps } from './lists/steps';
import { placeOf } from './places';
import {
  addressedTo,
  caseIn,
  firstVariant,
  mainVariant,
  settingsIn,
  variantAssigned,
  variantsOf,
  variantWith,
} from './variants';

interface Stored extends DatasetContent {
  /** More cases. Those of content whose settings are another variant's cannot be packed. */
  readonly packed?: readonly Packed<Case>[];
}

/** What the drafts of all variants share. */
interface Held {
  settings: Settings;
  column: OrderedItems<Column>;
  criterion: OrderedItems<Criterion>;
  case: OrderedItems<Case>;
  readonly drafts: Map<VariantId, Draft>;
}

/**
 * The editable state of one dataset, as one of its variants sees it. It changes only through
 * `apply`. A new draft is the first variant's, whose content is what gets stored.
 */
export class Draft {
  private readonly held: Held;
  private projections = new WeakMap<Case, Case>();
  private listed: { items: readonly Case[]; cases: readonly Case[] } | undefined;

  constructor(
    from: Stored | Draft,
    readonly variant: VariantId = firstVariant,
  ) {
    this.held =
      from instanceof Draft
        ? from.held
        : {
            settings: settingsIn(from.settings, firstVariant),
            column: new OrderedItems(from.columns),
            criterion: new OrderedItems(from.criteria),
            case: new OrderedItems(
              from.settings.variant
                ? from.cases.map((each) => caseIn(each, firstVariant, from.settings.variant))
                : from.cases,
              from.packed,
            ),
            drafts: new Map(),
          };
    this.held.drafts.set(variant, this);
  }

  /** The same dataset, with this variant's source, outputs and ratings as its own. */
  of(variant: VariantId = firstVariant): Draft {
    return this.held.drafts.get(variant) ?? new Draft(this, variant);
  }

  get main(): Draft {
    return this.of(mainVariant(this.held.settings).id);
  }

  /** From left to right. */
  get variants(): Draft[] {
    return variantsOf(this.held.settings).map(({ id }) => this.of(id));
  }

  get settings(): Settings {
    return settingsIn(this.held.settings, this.variant);
  }

  /** The same array until a column changes. */
  get columns(): readonly Column[] {
    return this.held.column.items;
  }

  /** The same array until a criterion changes. */
  get criteria(): readonly Criterion[] {
    return this.held.criterion.items;
  }

  /** The same array until a case is added, moved or deleted. */
  get caseIds(): readonly CaseId[] {
    return this.held.case.ids;
  }

  /** Rebuilt after every change to a case: keep it off the path of a single edit. */
  get cases(): readonly Case[] {
    const { items } = this.held.case;
    if (this.variant === firstVariant) return items;
    const last = this.listed;
    if (last?.items === items) return last.cases;
    // Most cases stay in their place, which is far quicker to see than to look each one up.
    const cases = items.map((each, at) =>
      each === last?.items[at] ? (last.cases[at] as Case) : this.project(each),
    );
    this.listed = { items, cases };
    return cases;
  }

  get caseCount(): number {
    return this.held.case.size;
  }

  /** Some cases have yet to be made. All works meanwhile, but `cases` then makes them at once. */
  get isPacked(): boolean {
    return this.held.case.isPacked;
  }

  *unpacking(): Steps<void> {
    for (; this.isPacked; yield) this.held.case.unpackPart();
  }

  get content(): DatasetContent {
    const { settings, columns, criteria, cases } = this;
    return { settings, columns, criteria, cases };
  }

  case(id: CaseId): Case | undefined {
    const stored = this.held.case.get(id);
    return stored && this.variant !== firstVariant ? this.project(stored) : stored;
  }

  /** Those that are still there. */
  casesWith(ids: readonly CaseId[]): Case[] {
    return ids.map((id) => this.case(id)).filter((each) => each !== undefined);
  }

  column(id: ColumnId): Column | undefined {
    return this.held.column.get(id);
  }

  /** What people see of a column, unless it is gone. */
  columnTitle(id: ColumnId): string | undefined {
    const column = this.column(id);
    return column && titleOf(column);
  }

  columnNamed(name: string): Column | undefined {
    return this.columns.find((column) => column.name === name);
  }

  criterion(id: CriterionId): Criterion | undefined {
    return this.held.criterion.get(id);
  }

  /** Runs a command on another variant's draft, and gives its edit for this one. */
  editIn<Made extends Pick<Edit, 'assignments'>>(
    variant: VariantId,
    command: (draft: Draft) => Made,
  ): Made {
    const edit = command(this.of(variant));
    if (variant === this.variant) return edit;
    return { ...edit, assignments: addressedTo(variant, edit.assignments) };
  }

  /** `editIn` in steps, for an edit that has been made on that variant's draft. */
  *editingIn<Made extends Pick<Edit, 'assignments'>>(variant: VariantId, edit: Made): Steps<Made> {
    if (variant === this.variant) return edit;
    const assignments = yield* inParts(edit.assignments, (part) => addressedTo(variant, part));
    return { ...edit, assignments };
  }

  assignInEach(assign: (draft: Draft) => readonly Assignment[]): Assignment[] {
    return variantsOf(this.held.settings).flatMap(
      ({ id }) => this.editIn(id, (draft) => ({ assignments: assign(draft) })).assignments,
    );
  }

  *assignInEachInSteps(assign: (draft: Draft) => Steps<Assignment[]>): Steps<Assignment[]> {
    let all: Assignment[] = [];
    for (const draft of this.variants) {
      const assignments = yield* assign(draft);
      all = all.concat((yield* this.editingIn(draft.variant, { assignments })).assignments);
    }
    return all;
  }

  /** The value that an assignment would replace, as it is stored. */
  valueAt(target: Assignment): unknown {
    const { kind, id = '', path } = placeOf(this.addressed([target])[0] ?? target);
    return valueIn(kind ? this.held[kind].get(id) : this.held.settings, path);
  }

  /**
   * Returns the assignments as they took effect: each with the value it really replaced, and
   * without those whose item or variant another tab has deleted.
   */
  apply(assignments: readonly Assignment[]): Assignment[] {
    const applied: Assignment[] = [];
    const note = (assignment: Assignment, before: unknown): void => {
      const isAsExpected = before === assignment.before;
      applied.push(isAsExpected ? assignment : ({ ...assignment, before } as Assignment));
    };
    const all = this.addressed(assignments);
    for (let at = 0, end = 1; at < all.length; at = end++) {
      const first = all[at] as Assignment;
      while (areCellsOfOneCase(first, all[end])) end++;
      if (end - at > 1) this.assignCells(all.slice(at, end) as CellAssignment[], note);
      else {
        const replaced = this.assign(first);
        if (replaced) note(first, replaced.before);
      }
    }
    return applied;
  }

  /** `apply`, in steps. */
  *applying(assignments: readonly Assignment[]): Steps<Assignment[]> {
    const applied: Assignment[] = [];
    const total = assignments.length;
    for (let done = 0; done < total; done += itemsPerStep) {
      if (done > 0) yield { done, total };
      applied.push(...this.apply(assignments.slice(done, done + itemsPerStep)));
    }
    return applied;
  }

  /** A first variant's draft that can be changed apart from this one. */
  fork(): Draft {
    const { settings, column, criterion, case: cases } = this.held;
    const fork = new Draft({ settings, columns: [], criteria: [], cases: [] });
    const copies = { column: column.copy(), criterion: criterion.copy(), case: cases.copy() };
    Object.assign(fork.held, copies);
    for (const { id } of variantsOf(settings)) fork.of(id).projections = this.of(id).projections;
    return fork;
  }

  takeSetupOf({ held: { settings, column, criterion } }: Draft): void {
    Object.assign(this.held, { settings, column, criterion });
  }

  /** Takes a fork's cases in place of all but `kept`. The fork must not be used again. */
  takeCasesOf(fork: Draft, kept: Iterable<CaseId> = []): void {
    for (const id of kept) fork.held.case.put(id, this.held.case.get(id));
    this.held.case = fork.held.case;
    // A variant that the fork has added is not projected a second time.
    for (const [id, { projections }] of fork.held.drafts) this.of(id).projections = projections;
  }

  private addressed(assignments: readonly Assignment[]): readonly Assignment[] {
    return this.variant === firstVariant ? assignments : addressedTo(this.variant, assignments);
  }

  /** Copies the case once, and not for each of its cells. */
  private assignCells(
    run: readonly CellAssignment[],
    note: (assignment: Assignment, before: unknown) => void,
  ): void {
    const testCase = this.of().case(run[0]?.id ?? '');
    if (!testCase) return;
    const cells = new Map(Object.entries(testCase.cells));
    for (const each of run) {
      note(each, cells.get(each.column));
      if (each.after === undefined) cells.delete(each.column);
      else cells.set(each.column, each.after);
    }
    this.held.case.put(testCase.id, { ...testCase, cells: Object.fromEntries(cells) });
  }

  private assign(assignment: Assignment): { before: unknown } | undefined {
    const { held } = this;
    const variant = variantAssigned(assignment);
    if (variant && !variantWith(held.settings, variant)) return undefined;
    const { kind, id = '', path } = placeOf(assignment);
    if (!kind) {
      const before = valueIn(held.settings, path);
      held.settings = withValue(held.settings, path, assignment.after);
      return { before };
    }
    const items = held[kind] as OrderedItems<Ordered>;
    if (path.length === 0)
      return { before: items.put(id, assignment.after as Ordered | undefined) };
    const item = items.get(id);
    if (!item) return undefined;
    items.put(id, withValue(item, path, assignment.after));
    return { before: valueIn(item, path) };
  }

  /** One object for as long as the stored case is one, since identity tells what has changed. */
  private project(stored: Case): Case {
    let projection = this.projections.get(stored);
    if (!projection) this.projections.set(stored, (projection = caseIn(stored, this.variant)));
    return projection;
  }
}
