import { readersOf } from '#core/commands/columns';
import type { Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { modelNamed, type ModelSpec } from '#core/model/models';
import { questionsOf } from '#core/model/questions';
import { mainVariant, variantsOf, variantWith } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { shareServer } from '#core/services/connections';
import { setupText } from './conflict-texts';
import {
  columnKind,
  criterionKind,
  nameColumns,
  questionKind,
  variantKind,
  type Item,
  type ItemKind,
} from './item-kinds';
import {
  keepNamesApart,
  mergeItems,
  partLabel,
  type ItemMerge,
  type Outcomes,
} from './merge-items';
import { SetupEditor } from './setup-editor';
import { sharedSetup } from './shared-setup';
import type { MergeSide } from './sides';
import { holder, holdersOf, slotLine, slotsOf, valueOf, type Holder } from './slots';
import {
  mergeParts,
  mergeSides,
  mergeValue,
  otherSide,
  parties,
  three,
  type Referee,
  type Three,
} from './three-way';

const settingLabels = {
  name: 'Name',
  description: 'Description',
  guidelines: 'Guidelines',
  gate: 'Gate',
  timeoutSeconds: 'Timeout',
  repeat: 'Repeats',
} as const;

const editsShown = 5;

/** The cells or answers that a side has written in a holder since the base, as a few lines. */
function editsIn(held: Holder, side: Draft, base: Draft): string[] {
  const lines: string[] = [];
  let count = 0;
  side.cases.forEach((testCase, row) => {
    for (const slot of slotsOf(testCase)) {
      if (!holdersOf(slot).includes(held)) continue;
      if (isSame(valueOf(testCase, slot), valueOf(base.case(testCase.id), slot))) continue;
      if (++count <= editsShown) lines.push(`Row ${row + 1}, ${slotLine(testCase, slot, side)}`);
    }
  });
  return count > editsShown ? [...lines, `and ${counted(count - editsShown, 'more edit')}`] : lines;
}

class SetupMerge {
  readonly editors: Three<SetupEditor>;
  /** What the sides are compared with: the base, with the names that the columns are to have. */
  private readonly ancestor: SetupEditor;

  constructor(
    private readonly drafts: Three<Draft>,
    private readonly referee: Referee,
  ) {
    this.editors = three((party) => new SetupEditor(drafts[party], party === 'sheet'));
    this.ancestor = new SetupEditor(drafts.base);
  }

  run(): void {
    this.settings();
    const columns = this.outcomes(columnKind, (side, id) => this.workOnColumn(side, id));
    const isRenaming = this.nameColumns(columns);
    this.put(columnKind, columns);
    const variants = this.outcomes(variantKind, (side, id) => this.workOnVariant(side, id));
    const criteria = this.outcomes(criterionKind, () => []);
    const questions = this.outcomes(questionKind, (side, id) =>
      editsIn(holder('question', id), this.drafts[side], this.drafts.base),
    );
    // Until a new name is on both sides, they agree on its readers only as the merge has rewritten them.
    const takers = isRenaming ? mergeSides : parties;
    this.put(variantKind, variants, takers);
    this.put(criterionKind, criteria, takers);
    this.put(questionKind, questions);
    this.remove(criterionKind, criteria);
    this.remove(questionKind, questions);
    this.remove(variantKind, variants);
    this.remove(columnKind, columns);
    this.main();
    this.models();
  }

  private settings(): void {
    const shared = three((party) => this.editors[party].shared.settings);
    for (const [field, label] of Object.entries(settingLabels) as [
      keyof typeof settingLabels,
      string,
    ][]) {
      const before = three((party) =>
        shared[party][field] === '' ? undefined : shared[party][field],
      );
      const after = mergeParts(
        before,
        (path, values) => {
          const texts = three((party) => setupText(values[party], this.drafts[party]));
          return this.referee.winner(path, { label: partLabel(label, path.slice(1)), ...texts });
        },
        [field],
      );
      for (const party of parties) {
        if (isSame(before[party], after[party])) continue;
        const value = field === 'name' ? (after[party] ?? '') : after[party];
        this.editors[party].assign({ to: 'setting', field, after: value } as Assignment);
      }
    }
  }

  private outcomes<Shared extends Item>(
    kind: ItemKind<Shared>,
    workOn: ItemMerge<Shared>['workOn'],
  ): Outcomes<Shared> {
    const lists = three((party) =>
      kind.listIn((party === 'base' ? this.ancestor : this.editors[party]).shared),
    );
    const outcomes = mergeItems({
      kind,
      lists,
      workOn,
      drafts: this.drafts,
      referee: this.referee,
    });
    keepNamesApart({ kind, lists }, outcomes);
    return outcomes;
  }

  private workOnColumn(side: MergeSide, id: string): string[] {
    const { base, [side]: own } = this.drafts;
    const [before = [], after = []] = [base, own].map((draft) => {
      const column = draft.column(id);
      return column && readersOf(draft, column);
    });
    const isFetched = own.column(id)?.retrieval?.dynamic;
    return [
      ...(after.length > before.length ? [`Read by ${after.join(', ')}`] : []),
      ...(isFetched ? [] : editsIn(holder('column', id), own, base)),
    ];
  }

  private workOnVariant(side: MergeSide, id: string): string[] {
    const {
      base,
      [side]: own,
      [otherSide(side)]: other,
    } = this.drafts as Record<string, Draft> & Three<Draft>;
    const [wasMain, isMain] = [base, own].map(({ settings }) => mainVariant(settings).id === id);
    const isLast = !variantsOf((other as Draft).settings).some(
      (each) => variantWith(own.settings, each.id) ?? !variantWith(base.settings, each.id),
    );
    const asking = questionsOf(own.settings).filter(
      (each) =>
        each.about === 'pair' && each.between.includes(id) && !base.settings.questions?.[each.id],
    );
    return [
      ...(isLast || (isMain && !wasMain) ? ['The main variant'] : []),
      ...asking.map(({ name }) => `Compared in “${name}”`),
      ...editsIn(holder('variant', id), own, base),
    ];
  }

  /** Says whether a side takes a new name. */
  private nameColumns(columns: Outcomes<{ id: string; name: string }>): boolean {
    const namingsFor = (
      pick: (outcome: Three<{ name: string } | undefined>) => string | undefined,
    ) =>
      new Map(
        [...columns].flatMap(([id, outcome]) => {
          const name = pick(outcome);
          const headed = mergeSides
            .map((side) => this.drafts[side].column(id))
            .find((each) => each?.name === name);
          return name === undefined ? [] : [[id, { name, header: headed?.header }] as const];
        }),
      );
    const counts = three((party) => this.editors[party].assignments.length);
    for (const party of parties)
      nameColumns(
        this.editors[party],
        namingsFor((each) => each[party]?.name),
      );
    nameColumns(
      this.ancestor,
      namingsFor(({ disk, sheet }) => (disk?.name === sheet?.name ? disk?.name : undefined)),
    );
    return mergeSides.some((side) => this.editors[side].assignments.length > counts[side]);
  }

  private put<Shared extends Item>(
    kind: ItemKind<Shared>,
    outcomes: Outcomes<Shared>,
    takers: readonly (keyof Three<unknown>)[] = parties,
  ): void {
    for (const party of takers) {
      const editor = this.editors[party];
      const present = kind.listIn(editor.shared);
      for (const [id, { [party]: after }] of outcomes) {
        const before = present.find((each) => each.id === id);
        if (after && !isSame(before, after))
          kind.put(editor, before, after, this.drafts[party === 'disk' ? 'sheet' : 'disk']);
      }
    }
  }

  private remove<Shared extends Item>(kind: ItemKind<Shared>, outcomes: Outcomes<Shared>): void {
    for (const party of parties) {
      const editor = this.editors[party];
      // One that has stopped being shared, such as a variant with no source, stays in the sheet.
      const shared = party === 'sheet' ? kind.listIn(sharedSetup(this.drafts.sheet)) : undefined;
      for (const [id, { [party]: after }] of outcomes) {
        const isLast = kind.noun === 'Variant' && variantsOf(editor.draft.settings).length === 1;
        if (!after && !isLast && (shared?.some((each) => each.id === id) ?? true))
          kind.remove(editor, id);
      }
    }
  }

  private main(): void {
    const before = three((party) => mainVariant(this.drafts[party].settings).id);
    const isIn = (party: keyof Three<unknown>, id: string): boolean =>
      !!variantWith(this.editors[party].draft.settings, id);
    const gone = mergeSides.find((side) => !isIn(side, before[side]));
    const after = gone
      ? { ...before, [gone]: before[otherSide(gone)] }
      : mergeValue(before, () => {
          const texts = three((party) => mainVariant(this.drafts[party].settings).name);
          return this.referee.winner(['main'], { label: 'Main variant', ...texts });
        });
    for (const party of parties) {
      const editor = this.editors[party];
      const id = isIn(party, after[party]) ? after[party] : before[party];
      if (isIn(party, id) && mainVariant(editor.draft.settings).id !== id)
        editor.assign({ to: 'setting', field: 'mainVariant', after: id });
    }
  }

  /** A model is never deleted: it is shared for as long as something uses it, after the merge. */
  private models(): void {
    const stored = three((party) => this.drafts[party].settings.models ?? {});
    const used = three((party) => {
      const { settings, columns, criteria } = this.editors[party].draft;
      const models = { ...(party !== 'base' && stored[otherSide(party)]), ...stored[party] };
      return sharedSetup({ settings: { ...settings, models }, columns, criteria }).settings.models;
    });
    const next = three((party) => new Map(Object.entries(stored[party])));
    for (const name of Object.keys({ ...used.disk, ...used.sheet })) {
      const before = three((party) => modelNamed(used[party], name));
      const values = { ...before, base: before.base ?? modelNamed(stored.base, name) };
      const isEverywhere = mergeSides.every((side) => before[side] && next[side].has(name));
      const after = !isEverywhere
        ? values
        : mergeValue(values, () => {
            const texts = three((party) => setupText(values[party], this.drafts[party]));
            return this.referee.winner(['models', name], { label: `Model ${name}`, ...texts });
          });
      for (const party of parties) {
        const [own, spec] = [next[party].get(name), after[party]];
        if (spec && !(own && isSame(values[party], spec)))
          next[party].set(name, withConnectionOf(own, spec));
      }
    }
    for (const party of parties) {
      if (next[party].size > 0)
        this.editors[party].assign({
          to: 'setting',
          field: 'models',
          after: Object.fromEntries(next[party]),
        });
    }
  }
}

/** A key must not follow an address that someone else has changed. */
function withConnectionOf(stored: ModelSpec | undefined, spec: ModelSpec): ModelSpec {
  const { credential } = stored ?? {};
  return stored && credential && shareServer(stored, spec) ? { ...spec, credential } : spec;
}

/** Each party's setup after the merge, with the assignments that lead there. */
export function mergeSetup(drafts: Three<Draft>, referee: Referee): Three<SetupEditor> {
  const merge = new SetupMerge(drafts, referee);
  merge.run();
  // A file's way of writing a column is never a conflict.
  for (const { id, json } of drafts.disk.columns) {
    const flags = three((party) => drafts[party].column(id)?.json);
    if (!drafts.sheet.column(id) || flags.base === json) continue;
    merge.editors[flags.sheet === json ? 'base' : 'sheet'].assign({
      to: 'columnField',
      id,
      field: 'json',
      after: json,
    });
  }
  return merge.editors;
}
