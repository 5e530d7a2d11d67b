import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { DatasetContent } from '#core/model/dataset';
import type { RunResults } from '#core/run/pairing';
import type { Suite } from '#core/suite/suite';
import { decideGate } from './gate';
import { placesIn, summarizeCriteria } from './report';
import { reportJson } from './report-json';
import { linesToHash } from '#core/suite/case-identity';
import { sourceKindOf } from './conclude';

/**
 * In pieces, the report that `goldsheet eval --report` would write for these results, which
 * have the dataset's criteria. The snapshot leaves out the columns that the suite reads.
 */
export function reportFromDataset(
  dataset: DatasetContent,
  { criteria: identities, cases }: RunResults,
  suite: Pick<Suite, 'output' | 'outputName' | 'variants' | 'gate'>,
): Generator<string> {
  const variantColumns = [...(suite.variants?.values() ?? [])].flatMap(({ column, extract }) =>
    column === undefined ? [] : { column, reply: extract?.reply },
  );
  const read = {
    outputColumn: suite.output.column,
    outputReply: suite.output.extract?.reply,
    variantColumns: variantColumns.length > 0 ? variantColumns : undefined,
  };
  const repeat = cases[0]?.repeats?.length;
  const { settings } = dataset;
  const rules = {
    criteria: dataset.criteria.map(({ config }) => config),
    gate: suite.gate,
    settings,
  };
  const criteria = summarizeCriteria(identities, cases, repeat);
  const hash = sha256.create();
  const encoder = new TextEncoder();
  for (const line of linesToHash(dataset, ...placesIn(read, dataset.columns)))
    hash.update(encoder.encode(line));
  const facts = {
    name: settings.name,
    outputName: suite.outputName,
    ...read,
    source: sourceKindOf(suite),
    repeat,
  };
  const gate = decideGate(rules, cases);
  return reportJson({ ...facts, gate, criteria, cases }, bytesToHex(hash.digest()));
}
