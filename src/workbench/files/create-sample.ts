import { importFile } from '#core/formats/import';
import type { Column, DatasetContent } from '#core/model/dataset';
import { distinctName } from '#core/model/names';
import { parseSuite } from '#core/suite/parse';
import { datasetFromSuite } from '#core/suite/to-dataset';
import { createDataset } from '#storage/datasets';
import type { SampleId } from './samples';

const inputWidth = 280;

const files = import.meta.glob<string>('../../../data/*/*.{yaml,jsonl}', {
  query: '?raw',
  import: 'default',
});

function readSampleFile(id: SampleId, name: string): Promise<string> {
  return (files[`../../../data/${id}/${name}`] as () => Promise<string>)();
}

/** Makes a dataset from the very files that the command runs. Returns its id. */
export async function createSample(id: SampleId, name?: string): Promise<string> {
  const file = parseSuite(await readSampleFile(id, 'suite.yaml'), 'suite.yaml');
  const bytes = new TextEncoder().encode(await readSampleFile(id, file.suite.cases));
  const dataset = datasetFromSuite(file, await importFile(bytes, file.suite.cases));
  return createDataset(
    {
      ...dataset,
      columns: laidOut(dataset),
      cases: dataset.cases.map((each) => ({
        ...each,
        provenance: { source: 'sample', sample: id },
      })),
    },
    { nameAmong: (taken) => name || distinctName(dataset.settings.name, taken) },
  );
}

/**
 * Ids and the outputs' source only repeat what is on screen; their room goes to the input. A
 * conversation is both the source and the input.
 */
function laidOut({ columns, settings }: DatasetContent): Column[] {
  const { outputSource: source } = settings;
  const copied = source?.kind === 'column' && !source.reply ? source.column : undefined;
  const repeats = ({ id, name }: Column): boolean => name === 'id' || id === copied;
  const input = columns.find((column) => !repeats(column));
  return columns.map((column) => {
    if (repeats(column)) return { ...column, hidden: true };
    return column === input ? { ...column, width: inputWidth } : column;
  });
}
