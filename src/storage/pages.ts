import type { Case, VariantFields } from '#core/model/dataset';
import type { PageRecord } from './database';
import { packCases } from './packing/packed-cases';

export interface Page extends Omit<PageRecord, 'cases'> {
  readonly cases: readonly Case[];
}

export const packPage = (page: Page): PageRecord => ({ ...page, cases: packCases(page.cases) });

// A record for each case makes a large dataset forty times slower to write.
export const casesPerPage = 1024;
// Keeps a page of very long cells well within what one record can hold.
const charactersPerPage = 4_000_000;

function outputsLength({ output, labelledOutputs }: VariantFields): number {
  const earlier = labelledOutputs?.reduce((sum, each) => sum + each.output.text.length, 0);
  return (output?.text.length ?? 0) + (earlier ?? 0);
}

function lengthOf(testCase: Case): number {
  const { cells, others } = testCase;
  let length = outputsLength(testCase);
  for (const id in others) length += outputsLength(others[id] as VariantFields);
  for (const column in cells) length += (cells[column] as string).length;
  return length;
}

export function paginate(datasetId: string, cases: readonly Case[], firstNumber = 0): Page[] {
  const pages: Page[] = [];
  let page: Case[] = [];
  let characters = Infinity;
  for (const testCase of cases) {
    if (page.length === casesPerPage || characters > charactersPerPage) {
      page = [];
      characters = 0;
      pages.push({ datasetId, number: firstNumber + pages.length, cases: page });
    }
    page.push(testCase);
    characters += lengthOf(testCase);
  }
  return pages;
}
