import { rivalOf } from '#core/grading/rival';
import type { Assignment } from '#core/model/change';
import { columnSourceOf } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import type { Naming } from '#core/model/names';

import { mainVariant, variantsOf, variantWith } from '#core/model/variants';

import { setupText } from './conflict-texts';
import { dependants, editsIn } from './contested';
import {
  columnKind,
  criterionKind,
  nameColumns,
  questionKind,
  variantKind,
  type Item,
  type ItemKind,
  type SharedColumn,
  type SharedVariant,
} from './item-kinds';
import { keeperOf, keepNamesApart, mergeItems, type Outcomes } from './merge-items';
import { mergeModels } from './merge-models';
import { partLabel } from './part-label';
import { SetupEditor } from './setup-editor';
import { sharedSetup } from './shared-setup';
import type { MergeSide } from './sides';
import { holder, type Holder } from './slots';
import {
  mergeParts,
  mergeSides,
  mergeValue,
  otherSide,
  parties,
  three,
  type Party,
  type Referee,
  type Three,
} from './three-way';

const settingLabels = {
  name: 'Name',
  description: 'Description',
  guidelines: 'Guidelines',
  gate: 'Gate',
  timeoutSeconds: 'Time limit',
  repeat: 'Repeats',
} as const;

class SetupMerge {
  readonly editors: Three<SetupEditor>;
  /** What the sides are compared with: the base, with the names that the columns are to have. */
  private readonly ancestor: SetupEditor;
  /** The columns and variants whose deletion is a standing conflict, with the side that has them. */
  private readonly contested = new Map<Holder, MergeSide>();

  constructor(
    private readonly drafts: Three<Draft>,
    private readonly referee: Referee,
  ) {
    this.editors = three((party) => new SetupEditor(drafts[party], party === 'sheet'));
    this.ancestor = new SetupEditor(drafts.base);
  }

  run(): void {
    this.settings();
    const columns = this.outcomes(columnKind);
    this.contestFetching(columns);
    const namesColumns = this.nameColumns(columns);
    this.put(columnKind, columns);
    this.spellings();
    const variants = this.outcomes(variantKind);
    const isRenaming = this.followVariants(variants) || namesColumns;
    const criteria = this.outcomes(criterionKind);
    const questions = this.outcomes(questionKind);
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
    mergeModels(this.editors, this.drafts, this.referee);
    this.numberUnshared(variantKind);
    this.numberUnshared(questionKind);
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

  private outcomes<Shared extends Item>(kind: ItemKind<Shared>): Outcomes<Shared> {
    const lists = three((party) =>
      kind.listIn((party === 'base' ? this.ancestor : this.editors[party]).shared),
    );
    // What needs a contested column or variant waits for it, since the other side could not run it.
    const needing = [...this.contested].flatMap(([needed, keeper]) =>
      dependants(kind, needed, this.drafts, keeper),
    );
    const waiting = new Set(needing.map(({ id }) => id));
    const outcomes = mergeItems({
      kind,
      lists,
      waiting,
      drafts: this.drafts,
      referee: this.referee,
    });
    keepNamesApart({ kind, lists }, outcomes);
    for (const [id, outcome] of outcomes) {
      const keeper = keeperOf(outcome);
      if (keeper && (kind.noun === 'Column' || kind.noun === 'Variant'))
        this.contested.set(holder(kind.noun === 'Column' ? 'column' : 'variant', id), keeper);
    }
    return outcomes;
  }

  /** A column that each run is to fetch loses its cells, as a deleted one does. */
  private contestFetching(columns: Outcomes<SharedColumn>): void {
    for (const [id, outcome] of columns) {
      const stored = three((party) => this.drafts[party].column(id));
      const typist = mergeSides.find(
        (side) => stored[side] && !stored[side].retrieval?.dynamic && outcome[side]?.retrieval,
      );
      const edits = typist
        ? editsIn([holder('column', id)], this.drafts[typist], this.drafts.base)
        : [];
      if (!typist || edits.length === 0) continue;
      const fetcher = otherSide(typist);
      const winner = this.referee.winner(['Column', id, 'cells'], {
        label: `Column ${stored[typist]?.name}: retrieval`,
        column: id,
        [typist]: edits.join('\n'),
        [fetcher]: setupText(outcome[fetcher]?.retrieval, this.drafts[fetcher]),
      });
      if (winner === fetcher) continue;
      const typed = (side: MergeSide): SharedColumn | undefined =>
        outcome[side] && { ...outcome[side], retrieval: undefined };
      columns.set(id, {
        ...outcome,
        [typist]: typed(typist),
        ...(winner && { [fetcher]: typed(fetcher) }),
      });
    }
  }

  /** Says whether a side takes a new name. */
  private nameColumns(columns: Outcomes<SharedColumn>): boolean {
    const namingsFor = (
      pick: (outcome: Three<{ name: string } | undefined>) => string | undefined,
    ): Map<string, Naming> =>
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

  /** How a file spells a column is never a conflict: where both have changed it, the file's stays. */
  private spellings(): void {
    for (const onDisk of this.drafts.disk.columns) {
      const { id } = onDisk;
      const { base, sheet } = three((party) => this.drafts[party].column(id));
      if (sheet?.name !== onDisk.name) continue;
      // A file that is headed by bare names says nothing about headers.
      for (const field of onDisk.header ? (['json', 'header'] as const) : (['json'] as const)) {
        const after = onDisk[field];
        const taker = this.editors[sheet[field] === after ? 'base' : 'sheet'];
        if (base?.[field] !== after)
          taker.assign({ to: 'columnField', id, field, after } as Assignment);
      }
      const isAsAgreed = !onDisk.header || onDisk.header === base?.header;
      if (base?.name !== sheet.name || base.header === sheet.header || !isAsAgreed) continue;
      const taker = this.editors[sheet.header === onDisk.header ? 'base' : 'disk'];
      taker.assign({ to: 'columnField', id, field: 'header', after: sheet.header });
    }
  }

  /** Pairwise criteria follow the new names of variants. Says whether a side's do. */
  private followVariants(variants: Outcomes<SharedVariant>): boolean {
    const follow = (editor: SetupEditor, party?: Party): boolean => {
      const { criteria, settings } = editor.draft;
      const followers = criteria.flatMap(({ id, config }): Assignment[] => {
        const rival = rivalOf(config, settings);
        const outcome = rival && variants.get(rival.id);
        const agreed = outcome?.disk?.name === outcome?.sheet?.name ? outcome?.disk : undefined;
        const name = (party ? outcome?.[party] : agreed)?.name;
        if (name === undefined || name === rival?.name || !('against' in config)) return [];
        return [{ to: 'criterionField', id, field: 'config', after: { ...config, against: name } }];
      });
      editor.assign(...followers);
      return followers.length > 0;
    };
    const isRenaming = mergeSides.map((side) => follow(this.editors[side], side)).includes(true);
    follow(this.ancestor);
    if (!isRenaming) follow(this.editors.base, 'base');
    return isRenaming;
  }

  /** What only the sheet has, such as kept outputs, gives up its name to what arrives. */
  private numberUnshared<Shared extends Item>(kind: ItemKind<Shared>): void {
    const editor = this.editors.sheet;
    if (editor.assignments.length === 0) return;
    const shared = kind.listIn(editor.shared);
    for (const item of kind.listIn(editor.draft)) {
      const isNamesake = (each: Shared): boolean =>
        kind.fold(kind.nameOf(each)) === kind.fold(kind.nameOf(item));
      if (shared.some(({ id }) => id === item.id) || !shared.some(isNamesake)) continue;
      const taken = new Set(kind.listIn(editor.draft).map((each) => kind.nameOf(each)));
      kind.put(editor, item, kind.numbered(item, taken));
    }
  }

  private put<Shared extends Item>(
    kind: ItemKind<Shared>,
    outcomes: Outcomes<Shared>,
    takers: readonly Party[] = parties,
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
      const shared = kind.listIn(sharedSetup(this.drafts[party]));
      for (const [id, { [party]: after }] of outcomes) {
        if (after || !shared.some((each) => each.id === id)) continue;
        const stays =
          kind.noun === 'Variant'
            ? this.needsVariant(party, id)
            : party === 'base' && this.isBaseSource(id);
        if (!stays) kind.remove(editor, id);
      }
    }
  }

  /** Without that column, the base would forget a source that the sides still differ on. */
  private isBaseSource(column: string): boolean {
    return this.editors.base.draft.variants.some(
      ({ settings }) => columnSourceOf(settings)?.column === column,
    );
  }

  /** Each keeps its last, and the base its main one until the sides agree on the next. */
  private needsVariant(party: Party, id: string): boolean {
    const main = three((each) => mainVariant(this.drafts[each].settings).id);
    if (party === 'base' && id === main.base && main.disk !== main.sheet) return true;
    return variantsOf(this.editors[party].draft.settings).length === 1;
  }

  private main(): void {
    const before = three((party) => mainVariant(this.drafts[party].settings).id);
    const isIn = (party: Party, id: string): boolean =>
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
      // Left to itself the first variant would be the main one, though it may only hold kept outputs.
      const sourced = editor.draft.variants.find(({ settings }) => settings.outputSource)?.variant;
      const id = [after[party], before[party], sourced].find((each) => each && isIn(party, each));
      if (id && mainVariant(editor.draft.settings).id !== id)
        editor.assign({ to: 'setting', field: 'mainVariant', after: id });
    }
  }
}

/** Each party's setup after the merge, with the assignments that lead there. */
export function mergeSetup(drafts: Three<Draft>, referee: Referee): Three<SetupEditor> {
  const merge = new SetupMerge(drafts, referee);
  merge.run();
  return merge.editors;
}
