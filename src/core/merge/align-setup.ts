import { matchColumns } from '#core/commands/incoming/match-columns';
import type { Case, Column, DatasetContent, Setup } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { fingerprint } from '#core/model/fingerprint';
import { newId } from '#core/model/ids';
import { firstVariant, mainVariant, variantsOf, variantWith } from '#core/model/variants';
import { criterionKind, questionKind, variantKind, type Item, type ItemKind } from './item-kinds';
import { sharedSetup } from './shared-setup';
import { questionWithIds, sourceWithIds, type IdMap, type NewIds } from './with-ids';

/** A file's items of one kind, and the ids that they are found to have. */
class Pairing<Own extends Item> {
  private readonly found = new Map<string, string>();

  constructor(private readonly read: readonly Own[]) {}

  get left(): Own[] {
    return this.read.filter(({ id }) => !this.found.has(id));
  }

  free<Known extends Item>(known: readonly Known[]): Known[] {
    const taken = new Set(this.found.values());
    return known.filter(({ id }) => !taken.has(id));
  }

  pair(own: Item | undefined, known: Item | undefined): void {
    if (own && known) this.found.set(own.id, known.id);
  }

  /** Pairs only those that are like no other. */
  where(known: readonly Own[], isLike: (own: Own, known: Own) => boolean): void {
    const free = this.free(known);
    const pairs = this.left.flatMap((own) =>
      free.filter((each) => isLike(own, each)).map((each) => [own, each] as const),
    );
    for (const [own, each] of pairs)
      if (pairs.filter(([a, b]) => a === own || b === each).length === 1) this.pair(own, each);
  }

  /**
   * A new item's id comes from its name, unless that id means another. Two members of a shared
   * dataset who each pull it into their own clone then add one item, and not two.
   */
  ids(known: readonly Item[], noun: string, nameOf: (item: Own) => string): IdMap {
    const taken = new Set(known.map(({ id }) => id));
    const idFor = (item: Own): string => {
      const named = `n${fingerprint(noun, nameOf(item)).toString(36)}`;
      const id = taken.has(named) ? newId() : named;
      taken.add(id);
      return id;
    };
    return new Map(this.read.map((each) => [each.id, this.found.get(each.id) ?? idFor(each)]));
  }
}

/** The share of two columns' texts that both must have, where rows were edited too. */
const leastOverlap = 0.8;
const leastTexts = 4;

function isSameColumn(own: readonly string[], known: readonly string[]): boolean {
  if (own.length === known.length && own.every((text, at) => text === known[at]))
    return own.length > 0;
  const [mine, theirs] = [new Set(own), new Set(known)];
  const shared = [...mine].filter((text) => theirs.has(text)).length;
  return shared >= leastTexts && shared >= leastOverlap * Math.min(mine.size, theirs.size);
}

function columnIds(read: DatasetContent, base: Draft, sheet: Draft): IdMap {
  const pairing = new Pairing(read.columns);
  for (const { columns } of [base, sheet])
    pairing.where(columns, (own, known) => own.name === known.name);
  for (const { columns } of [base, sheet])
    for (const [own, known] of matchColumns(pairing.free(columns), pairing.left))
      pairing.pair(own, known);
  const texts = new Map<Column, string[]>();
  const textsOf = (column: Column, cases: readonly Case[]): string[] => {
    if (!texts.has(column))
      texts.set(
        column,
        cases.flatMap(({ cells }) => cells[column.id] ?? []),
      );
    return texts.get(column) ?? [];
  };
  pairing.where(base.columns, (own, known) =>
    own.retrieval?.dynamic
      ? isSame(own.retrieval, known.retrieval)
      : isSameColumn(textsOf(own, read.cases), textsOf(known, base.cases)),
  );
  return pairing.ids([...base.columns, ...sheet.columns], 'column', ({ name }) => name);
}

interface Known {
  readonly base?: Setup;
  readonly sheet: Setup;
}

/** Its shared form, but with the variants and questions that no suite holds, as a colleague's file does. */
function comparable(setup: Setup): Setup {
  const shared = sharedSetup(setup);
  const { variants, questions } = setup.settings;
  return {
    ...shared,
    settings: {
      ...shared.settings,
      variants,
      questions: { ...questions, ...shared.settings.questions },
    },
  };
}

/** By name, and then by all but the name. */
function paired<Shared extends Item>(
  kind: ItemKind<Shared>,
  read: readonly Shared[],
  known: Known,
  contentOf: (item: Shared) => unknown,
): Pairing<Shared> {
  const [base = [], sheet = []] = [known.base, known.sheet].map(
    (setup) => setup && kind.listIn(setup),
  );
  const pairing = new Pairing(read);
  const isNamesake = (a: Shared, b: Shared): boolean =>
    kind.fold(kind.nameOf(a)) === kind.fold(kind.nameOf(b));
  const isAlike = (a: Shared, b: Shared): boolean =>
    contentOf(a) !== undefined && isSame(contentOf(a), contentOf(b));
  // The sheet's own write may be back before the base has moved.
  pairing.where(
    sheet,
    (own, each) =>
      isNamesake(own, each) &&
      isAlike(own, each) &&
      !base.some((it) => isNamesake(own, it) && isAlike(own, it)),
  );
  for (const list of [base, sheet]) pairing.where(list, isNamesake);
  pairing.where(base, isAlike);
  return pairing;
}

function variantIds(read: Setup, columns: IdMap, known: Known): IdMap {
  const { settings } = known.base ?? known.sheet;
  const own = variantKind.listIn(read).map((each) => {
    const output = sourceWithIds({ outputSource: each.source?.output }, columns).outputSource;
    // A suite's only output has no name.
    const name = read.settings.variants ? each.name : '';
    return { ...each, name, source: each.source && output && { ...each.source, output } };
  });
  const pairing = paired(variantKind, own, known, ({ source }) => source);
  const listed = variantsOf(settings);
  if (own.length === 1 || listed.length === 1) {
    const inSheet = listed.filter(({ id }) => variantWith(known.sheet.settings, id));
    const likeliest = pairing.free([
      mainVariant(known.sheet.settings),
      mainVariant(settings),
      ...inSheet,
    ]);
    const main = pairing.left.find(({ id }) => id === mainVariant(read.settings).id);
    pairing.pair(
      main ?? (pairing.left.length === 1 ? pairing.left[0] : undefined),
      likeliest.find(({ id }) => variantWith(settings, id)),
    );
  }
  return pairing.ids(
    [...listed, ...variantsOf(known.sheet.settings), { id: firstVariant }],
    'variant',
    ({ name }) => name,
  );
}

/** The id in the sheet of each column, variant, question and criterion of a file. */
export function matchSetup(read: DatasetContent, base: Draft, sheet: Draft): NewIds {
  const known = {
    base: base.columns.length > 0 ? comparable(base) : undefined,
    sheet: comparable(sheet),
  };
  const everyOne = <Shared extends Item>(kind: ItemKind<Shared>): Shared[] =>
    [base, sheet].flatMap((each) => kind.listIn(each));
  const shared = comparable(read);
  const columns = columnIds(read, base, sheet);
  const variants = variantIds(shared, columns, known);
  const asked = questionKind
    .listIn(shared)
    .map((each) => questionWithIds(each, { columns, variants }));
  const questions = paired(questionKind, asked, known, ({ id, order, name, ...form }) => form);
  const criteria = paired(
    criterionKind,
    criterionKind.listIn(shared),
    known,
    ({ config: { name, ...rule } }) => rule,
  );
  return {
    columns,
    variants,
    questions: questions.ids(everyOne(questionKind), 'question', ({ name }) => name),
    criteria: criteria.ids(everyOne(criterionKind), 'criterion', ({ config }) => config.name),
  };
}
