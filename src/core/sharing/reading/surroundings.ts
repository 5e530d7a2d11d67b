import { columnSourceOf, type Setup } from '#core/model/dataset';
import { isSame, valueIn } from '#core/model/entries';
import {
  firstVariant,
  settingsIn,
  variantCaseFields,
  variantSettings,
  variantsOf,
} from '#core/model/variants';
import { inVariant, type Fields, type Item, type Path } from '../format/fields';
import type { Entry } from '../format/shared-document';

const ofVariant = new Set<string>([...variantCaseFields, ...variantSettings]);

/** The variant, column or question that a value in a case or the settings belongs to. */
export function ownersOf(path: Path): Item[] {
  const { variant = firstVariant, rest } = inVariant(path);
  const [field = '', id = ''] = rest;
  const owners: Item[] = [];
  if (ofVariant.has(field)) owners.push({ kind: 'variant', id: variant });
  if (field === 'cells') owners.push({ kind: 'column', id });
  if (field.endsWith('Answers')) owners.push({ kind: 'question', id });
  return owners;
}

/** What cases and settings refer to. */
export class Surroundings {
  private readonly live: Record<string, ReadonlySet<string>>;

  constructor(
    readonly setup: Setup,
    /** By kind and id. */
    private readonly deleters: ReadonlyMap<string, string>,
  ) {
    this.live = {
      column: new Set(setup.columns.map(({ id }) => id)),
      variant: new Set(variantsOf(setup.settings).map(({ id }) => id)),
      question: new Set(Object.keys(setup.settings.questions ?? {})),
    };
  }

  /** Which cases may read differently now: all, the holders of what is gone, or those that had a value left out. */
  reachSince(earlier: Surroundings): 'all' | 'holders' | 'waiting' | undefined {
    const followed = ({ setup: { settings }, live }: Surroundings): unknown[] =>
      variantsOf(settings).flatMap(({ id }) => {
        const source = columnSourceOf(settingsIn(settings, id));
        return source ? [[id, source, live.column?.has(source.column)]] : [];
      });
    const lacks = (one: Surroundings, other: Surroundings): boolean =>
      Object.entries(other.live).some(([kind, ids]) =>
        [...ids].some((id) => !one.live[kind]?.has(id)),
      );
    if (!isSame(followed(this), followed(earlier))) return 'all';
    if (lacks(this, earlier)) return 'holders';
    return lacks(earlier, this) || !isSame([...this.deleters], [...earlier.deleters])
      ? 'waiting'
      : undefined;
  }

  /** Whether all that the item refers to is there, as it nearly always is. */
  isWhole(item: Fields): boolean {
    if (item.others ?? item.outputAnswers ?? item.caseAnswers) return false;
    for (const id in item.cells as Fields) if (!this.live.column?.has(id)) return false;
    return !!this.live.variant?.has(firstVariant);
  }

  /** Set if the value belongs to something that was deleted, or has yet to arrive. */
  missingFor(path: Path): { deletedBy?: string } | undefined {
    const { variant = firstVariant, rest } = inVariant(path);
    if (rest !== path && variant === firstVariant) return {};
    const missing = ownersOf(path).find(({ kind, id }) => !this.live[kind]?.has(id));
    return missing && { deletedBy: this.deleters.get(`${missing.kind} ${missing.id}`) };
  }

  /** An output that only repeats its cell is nobody's work. */
  isFollowed({ path, value }: Pick<Entry, 'path' | 'value'>): boolean {
    const { variant = firstVariant, rest } = inVariant(path);
    if (rest[0] !== 'output' || valueIn(value as Fields, ['origin'])) return false;
    return settingsIn(this.setup.settings, variant).outputSource?.kind === 'column';
  }
}
