import type { RaterId } from '#core/dataset/model';
import { Problem } from '#core/problem';

export interface ImportOptions {
  /** A WHATWG label such as `windows-1252`; UTF-8 unless set. */
  readonly encoding?: string;
  /** One character, or `none` to read each line as one cell; detected unless set. */
  readonly delimiter?: string;
  /** The line that holds the column names, from 1. */
  readonly headerRow?: number;
  readonly keepSpaces?: boolean;
  /** Leave out the rows that cannot be read, and list them in a notice. */
  readonly skipBadRows?: boolean;
  /** Who gave the ratings that name no rater. */
  readonly rater?: RaterId;
}

/** Another way to read the same file: a button in the browser, a flag on the command line. */
export interface Remedy {
  readonly label: string;
  readonly options: ImportOptions;
}

export class ImportProblem extends Problem {
  readonly remedies: readonly Remedy[];

  constructor(message: string, remedies: readonly Remedy[] = []) {
    super(message);
    this.remedies = remedies;
  }
}
