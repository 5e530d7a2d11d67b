import { variableName, type Naming } from '#core/model/names';

const headerOf = ({ name, header = name }: Naming): string => header.trim().normalize();

/** What tells `Price $` from `Price €`, though their variable names are the same. */
const symbolsOf = (header: string): string => header.replace(/[\p{L}\p{M}\p{N}\s_.-]/gu, '');

type Likeness = (mine: Naming, theirs: Naming) => boolean;

const sameHeader: Likeness = (mine, theirs) => headerOf(mine) === headerOf(theirs);
const sameButForCase: Likeness = (mine, theirs) =>
  headerOf(mine).toLowerCase() === headerOf(theirs).toLowerCase();
const headedByName: Likeness = (mine, theirs) => mine.name === headerOf(theirs);
const sameName: Likeness = (mine, theirs) =>
  mine.name === theirs.name &&
  (!mine.header || !theirs.header || symbolsOf(mine.header) === symbolsOf(theirs.header));

/**
 * The sheet's column for each column of a file or a paste that has one. Headers come first, since
 * the `_2` of a variable name depends on the order of the columns. No column is matched twice.
 */
export function matchColumns<Mine extends Naming, Theirs extends Naming>(
  sheet: readonly Mine[],
  incoming: readonly Theirs[],
): Map<Theirs, Mine> {
  const matches = new Map<Theirs, Mine>();
  const free = new Set(sheet);
  const unmatched = (): Theirs[] => incoming.filter((each) => !matches.has(each));
  const pair = (isLike: Likeness, candidates = unmatched()): void => {
    for (const theirs of candidates) {
      const mine = [...free].find((each) => isLike(each, theirs));
      if (!mine) continue;
      matches.set(theirs, mine);
      free.delete(mine);
    }
  };
  // A header that spells a name which we numbered comes from our export, whose headers are names.
  const numbered = sheet.filter((each) => each.name !== variableName(headerOf(each)));
  if (numbered.some((mine) => incoming.some((theirs) => headedByName(mine, theirs))))
    pair(headedByName);
  pair(sameHeader);
  pair(sameButForCase);
  // Of two headers with one variable name, only their order would say which is meant.
  const left = unmatched();
  const wanted = left.map((each) => variableName(headerOf(each)));
  const isAlone = (name = ''): boolean => wanted.indexOf(name) === wanted.lastIndexOf(name);
  const alone = left.filter((_, place) => isAlone(wanted[place]));
  pair(sameName, alone);
  return matches;
}
