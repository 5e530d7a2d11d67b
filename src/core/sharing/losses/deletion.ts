import { valueIn } from '#core/model/entries';
import { isObject } from '#core/model/json-text';
import type { DocumentSet } from '../format/document-set';
import type { Item, Path } from '../format/fields';
import { ownersOf } from '../reading/surroundings';

export interface Deletion extends Item {
  /** What it was called. Of a case, how its text began. */
  readonly name: string;
  /** A member's id. */
  readonly by: string;
  readonly time: number;
}

const longestName = 80;

function nameOf(value: unknown): string {
  if (!isObject(value)) return '';
  const cells = isObject(value.cells) ? Object.values(value.cells) : [];
  const names = [value.header, value.name, valueIn(value, ['config', 'name']), ...cells];
  const texts = names.filter((each) => typeof each === 'string').filter(Boolean);
  return (cells.length > 0 ? texts.join(' · ') : (texts[0] ?? '')).slice(0, longestName);
}

/** What must be brought back before a sheet can show the value at this path. */
export function deletionAround(
  documents: DocumentSet,
  item: Item,
  path: Path,
): Deletion | undefined {
  for (const { kind, id } of [item, ...ownersOf(path)]) {
    const [whole] = documents.holding({ kind, id }).entries({ kind, id })?.get('') ?? [];
    if (whole?.isGone && kind !== 'settings')
      return { kind, id, name: nameOf(whole.value), by: whole.by, time: whole.time };
  }
  return undefined;
}
