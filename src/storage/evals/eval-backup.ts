import type { EvalParts } from '#core/backup/records';
import { newId } from '#core/model/ids';
import { database, tablesWith } from '../database';
import { entriesAfter } from '../journal';
import { packVerdicts } from '../packing/packed-verdicts';
import { allVerdicts } from '../verdicts';

const assignmentsPerLine = 256;
const copied = tablesWith('inBackup', 'records') satisfies (keyof EvalParts)[];

export async function readEvalParts(datasetId: string): Promise<EvalParts> {
  const lists = copied.map(async (name) => [
    name,
    await database[name].where({ datasetId }).toArray(),
  ]);
  const records = Object.fromEntries(await Promise.all(lists)) as Pick<
    EvalParts,
    (typeof copied)[number]
  >;
  const bases = await database.bases.where({ 'frozen.datasetId': datasetId }).toArray();
  const sheets = bases.flatMap(({ id, settings, columns, criteria, frozen }) =>
    frozen && frozen.kind !== 'snapshot' ? [{ id, settings, columns, criteria, frozen }] : [],
  );
  const sheetChanges: EvalParts['sheetChanges'][number][] = [];
  const sheetVerdicts: EvalParts['sheetVerdicts'][number][] = [];
  for (const { id: sheet } of sheets) {
    for (const { change } of await entriesAfter(sheet, 0)) {
      // Line by line, a change to every case stays within what one string can hold.
      for (let start = 0; start < change.assignments.length; start += assignmentsPerLine) {
        sheetChanges.push({
          sheet,
          change: {
            ...change,
            assignments: change.assignments.slice(start, start + assignmentsPerLine),
          },
        });
      }
    }
    for (const batch of await allVerdicts(sheet)) sheetVerdicts.push({ sheet, batch });
  }
  return { ...records, sheets, sheetChanges, sheetVerdicts };
}

/** Under new ids, so that a restored copy shares nothing with its original. */
export async function storeEvalParts(datasetId: string, parts: EvalParts): Promise<void> {
  const ids = new Map<string, string>();
  for (const name of copied)
    for (const each of parts[name]) if ('id' in each) ids.set(each.id, newId());
  const idFor = (id: string): string => ids.get(id) ?? id;
  const here = <Item extends { datasetId: string; id?: string; evalId?: string }>(
    item: Item,
  ): Item => ({
    ...item,
    datasetId,
    ...(item.id && { id: idFor(item.id) }),
    ...(item.evalId && { evalId: idFor(item.evalId) }),
  });
  const isKnown = ({ sheet }: { sheet: string }): boolean => ids.has(sheet);
  for (const name of copied) await database.table(name).bulkPut(parts[name].map(here));
  await database.bases.bulkAdd(
    parts.sheets
      .filter(({ id }) => ids.has(id))
      .map(({ id, frozen, ...setup }) => ({
        ...setup,
        id: idFor(id),
        frozen: here(frozen),
        foldedThrough: 0,
      })),
  );
  await database.journal.bulkAdd(
    parts.sheetChanges
      .filter(isKnown)
      .map(({ sheet, change }) => ({ datasetId: idFor(sheet), change })),
  );
  await database.verdicts.bulkAdd(
    parts.sheetVerdicts
      .filter(isKnown)
      .map(({ sheet, batch }) => ({ datasetId: idFor(sheet), batch: packVerdicts(batch) })),
  );
}
