import type { Case } from '#core/model/dataset';
import type { Packed, Places } from '#core/model/lists/ordered-items';
import type { PageRecord } from './database';
import { unpackCases, type PackedCases } from './packing/packed-cases';
import type { Page } from './pages';

/** A dataset of up to this many pages is whole from the start. */
const pagesUnpackedAtOnce = 4;

interface OpenedPage extends Page {
  /** Set if its cases are made only when they are first read. */
  readonly packed?: Packed<Case>;
}

/** `place` counts the dataset's pages from 0. */
export function openPage(record: PageRecord, place: number): OpenedPage {
  const { datasetId, number } = record;
  if (place < pagesUnpackedAtOnce || record.cases.places === undefined)
    return { datasetId, number, cases: unpackCases(record.cases) };
  const packed = packedFrom(record.cases);
  return {
    datasetId,
    number,
    packed,
    get cases() {
      return packed.unpack();
    },
  };
}

function packedFrom(content: PackedCases | Case[]): Packed<Case> {
  let places: Places | undefined;
  return {
    places: () =>
      (places ??= Array.isArray(content)
        ? [content.map(({ id }) => id), content.map(({ order }) => order)]
        : (JSON.parse(content.places as string) as Places)),
    unpack() {
      // What was stored can now be freed.
      places = undefined;
      return Array.isArray(content) ? content : (content = unpackCases(content));
    },
  };
}
