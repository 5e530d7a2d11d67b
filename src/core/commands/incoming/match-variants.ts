import { folded } from '#core/model/labels/answer-text';
import type { Case, Settings, Variant, VariantId } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import { firstVariant, hasVariants, mainVariant, outputIn, variantsOf } from '#core/model/variants';
import { isSameText } from './incoming';

interface CasePair {
  readonly mine: Case;
  readonly theirs: Case;
}

/** Every dataset's first variant has one id, so a file's needs another: the same on every reading. */
export function idAbroad({ id, name }: Variant): VariantId {
  return id === firstVariant ? `v${fingerprint(name).toString(36)}` : id;
}

const sampleSize = 2000;

/** Of the cases where both have an output, the share where it is the same. */
function likeness(pairs: readonly CasePair[], own: VariantId, other: VariantId): number {
  let [compared, same] = [0, 0];
  for (const { mine, theirs } of pairs) {
    const [a, b] = [outputIn(mine, own)?.text, outputIn(theirs, other)?.text];
    if (!a || !b) continue;
    same += Number(isSameText(a, b));
    if (++compared === sampleSize) break;
  }
  return compared && same / compared;
}

/**
 * The sheet's variant for each of a file's that it has: by id, then by name. A first variant may
 * have been renamed or kept since, and is then known by its outputs. A file's only one always has
 * a match.
 */
export function matchVariants(
  sheet: Settings,
  file: Settings,
  pairs: readonly CasePair[],
): Map<VariantId, VariantId> {
  const matches = new Map<VariantId, VariantId>();
  const main = mainVariant(sheet);
  const free = new Set([main, ...variantsOf(sheet)]);
  const pair = (isLike: (mine: Variant, theirs: Variant) => boolean): void => {
    for (const theirs of variantsOf(file).filter(({ id }) => !matches.has(id))) {
      const mine = [...free].find((each) => isLike(each, theirs));
      if (mine && free.delete(mine)) matches.set(theirs.id, mine.id);
    }
  };
  pair((mine, theirs) => mine.id === idAbroad(theirs));
  if (file.variants) pair((mine, theirs) => folded(mine.name) === folded(theirs.name));

  const isFirst = ({ id }: Variant): boolean => id === firstVariant;
  const alike = variantsOf(file)
    .filter(({ id }) => !matches.has(id))
    .flatMap((theirs) => [...free].map((mine) => ({ mine, theirs })))
    .filter(({ mine, theirs }) => isFirst(theirs) || (isFirst(mine) && !sheet.variants))
    .map((each) => ({ ...each, share: likeness(pairs, each.mine.id, each.theirs.id) }))
    .filter(({ share }) => share > 0.5)
    .sort((a, b) => b.share - a.share || Number(isFirst(b.mine)) - Number(isFirst(a.mine)));
  for (const best of alike) pair((mine, theirs) => mine === best.mine && theirs === best.theirs);

  if (!hasVariants(file)) pair(() => true);
  if (!sheet.variants) pair((_, theirs) => isFirst(theirs));
  return matches;
}
