import {
  caseAsJson,
  dataMembers,
  evaluationMembers,
  systemMembers,
  type LongSource,
} from './export-source';
import type { GoldenMapping } from './golden/golden-fields';
import { writeCsv } from './csv/write-csv';
import { writeGolden } from './golden/write-golden';
import { objectText, type Member } from './json/json-text';
import { addedColumns, addedMembers } from './outline/added-columns';

/** One line a case, as OpenAI Evals reads it. */
function* writeJsonl(source: LongSource): Generator<string> {
  const added = addedColumns(source);
  for (const testCase of source.cases) {
    const item = [
      ...dataMembers(testCase, source.columns),
      ...systemMembers(testCase, source.viewer),
      ...addedMembers(added, testCase),
    ];
    const members: Member[] = [['item', objectText(item)]];
    const { output } = testCase;
    if (output) members.push(['sample', JSON.stringify({ output_text: output.text })]);
    const evaluations = evaluationMembers(testCase, source);
    if (evaluations.length > 0) members.push(['evaluations', objectText(evaluations)]);
    yield `${objectText(members)}\n`;
  }
}

function* writeFlat({ cases, columns }: LongSource): Generator<string> {
  for (const testCase of cases) yield caseAsJson(testCase, columns);
}

export const exportFormats = {
  csv: { extension: 'csv', mediaType: 'text/csv', write: writeCsv },
  jsonl: { extension: 'jsonl', mediaType: 'application/jsonl', write: writeJsonl },
  flat: { extension: 'jsonl', mediaType: 'application/jsonl', write: writeFlat },
  golden: { extension: 'json', mediaType: 'application/json', write: writeGolden },
} as const;

export type ExportFormat = keyof typeof exportFormats;

const chunkLength = 64 * 1024;

/** The file's text in chunks, made as they are asked for. `mapping` is for `golden` only. */
export function* exportFile(
  format: ExportFormat,
  source: LongSource,
  mapping?: GoldenMapping,
  onProgress?: (casesWritten: number) => void,
): Generator<string> {
  let chunk = '';
  let pieces = 0;
  for (const text of exportFormats[format].write(source, mapping)) {
    chunk += text;
    pieces++;
    if (chunk.length < chunkLength) continue;
    // Writers yield a case at a time, give or take a header.
    onProgress?.(Math.min(pieces, source.cases.length));
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}
