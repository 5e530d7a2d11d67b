import type { VerdictStatus } from '#core/model/verdict';
import { IdList, type Indexed } from './id-list';
import { isNoOutput, noOutput, splits, type Grade, type Graded } from './results';

const pageSize = 1024;

const statuses: readonly VerdictStatus[] = ['pass', 'fail', 'error', 'skip'];
/** Any score but the first three is kept beside the code. */
const scores = [undefined, 0, 1, NaN];
const otherScore = scores.length - 1;
/** By code. */
const grades: readonly Grade[] = [
  ...statuses.flatMap((status) => scores.map((score) => ({ status, score }))),
  noOutput,
];

function codeOf(grade: Grade): number {
  if (isNoOutput(grade)) return grades.length - 1;
  const known = scores.indexOf(grade.score);
  return statuses.indexOf(grade.status) * scores.length + (known === -1 ? otherScore : known);
}

/** A case's marks are a place in each of these, at two bits each. */
const splitMarks = [undefined, ...splits];
const mustPassMarks = [undefined, false, true];

interface Page {
  /** For each case its marks, then a code for each verdict, then those of each repeat. */
  readonly bytes: Uint8Array;
  /** By a verdict's place among its case's bytes. */
  readonly scores: (Float64Array | undefined)[];
}

/** What the gate and the figures need of a run, at about a byte for each verdict. */
export class PackedGrades implements Indexed<Graded> {
  readonly ids: IdList;
  private readonly pages: Page[] = [];
  /** The first case sets these for all. */
  private criteria = 0;
  private repeats = 0;

  constructor(like?: IdList) {
    this.ids = new IdList(like);
  }

  get length(): number {
    return this.ids.length;
  }

  private get width(): number {
    return 1 + this.criteria * (1 + this.repeats);
  }

  push({ id, split, mustPass, verdicts, repeats = [] }: Graded): void {
    // One repeat says no more than the case's own verdicts.
    if (this.length === 0)
      [this.criteria, this.repeats] = [verdicts.length, repeats.length > 1 ? repeats.length : 0];
    const row = this.length % pageSize;
    if (row === 0) this.pages.push({ bytes: new Uint8Array(pageSize * this.width), scores: [] });
    const page = this.pages.at(-1) as Page;
    const start = row * this.width;
    page.bytes[start] = splitMarks.indexOf(split) | (mustPassMarks.indexOf(mustPass) << 2);
    let column = 1;
    for (let number = -1; number < this.repeats; number++) {
      for (const grade of number < 0 ? verdicts : (repeats[number]?.verdicts ?? [])) {
        const code = (page.bytes[start + column] = codeOf(grade));
        if (code % scores.length === otherScore)
          (page.scores[column] ??= new Float64Array(pageSize))[row] = grade.score as number;
        column++;
      }
    }
    this.ids.push(id);
  }

  at(place: number): Graded | undefined {
    if (place >= this.length) return undefined;
    const page = this.pages[Math.floor(place / pageSize)] as Page;
    const row = place % pageSize;
    const marks = page.bytes[row * this.width] as number;
    let repeats: { verdicts: Grade[] }[] | undefined;
    for (let number = 1; number <= this.repeats; number++)
      (repeats ??= []).push({ verdicts: this.verdictsIn(page, row, number) });
    return {
      id: this.ids.at(place),
      split: splitMarks[marks & 3],
      mustPass: mustPassMarks[marks >> 2],
      verdicts: this.verdictsIn(page, row, 0),
      repeats,
    };
  }

  *[Symbol.iterator](): Generator<Graded> {
    for (let place = 0; place < this.length; place++) yield this.at(place) as Graded;
  }

  /** The case's own are number 0, and its repeats' follow. */
  private verdictsIn(page: Page, row: number, number: number): Grade[] {
    const start = row * this.width;
    const verdicts = Array<Grade>(this.criteria);
    for (let index = 0; index < this.criteria; index++) {
      const column = 1 + number * this.criteria + index;
      const code = page.bytes[start + column] as number;
      const grade = grades[code] as Grade;
      const isOther = code % scores.length === otherScore;
      verdicts[index] = isOther ? { ...grade, score: page.scores[column]?.[row] } : grade;
    }
    return verdicts;
  }
}
