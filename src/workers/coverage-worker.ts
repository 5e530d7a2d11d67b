import { classMatrix, type ClassMatrix } from '#core/curation/class-matrix';
import type { Classifier } from '#core/curation/classes';
import { findDuplicates, type Duplicates } from '#core/curation/duplicates';
import { measureLengths, type Lengths } from '#core/curation/lengths';
import type { Row } from '#core/curation/positions';
import { findSpellings, type SpellingGroup } from '#core/curation/spellings';
import { expose } from 'comlink';

type OnProgress = (share: number) => void;

const rows: Row[] = [];

const work = {
  start: (): void => undefined,
  add(page: readonly Row[]): void {
    for (const row of page) rows.push(row);
  },
  duplicates: (inputCount: number, likeness: number, onProgress: OnProgress): Duplicates =>
    findDuplicates(rows, inputCount, likeness, onProgress),
  lengths: (onProgress: OnProgress): Lengths => measureLengths(rows, onProgress),
  spellings: (): SpellingGroup[] => findSpellings(rows),
  classes: (classifier: Classifier): ClassMatrix => classMatrix(rows, classifier),
};

export type CoverageWork = typeof work;

expose(work);
