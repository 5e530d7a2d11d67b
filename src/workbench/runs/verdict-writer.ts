import type { PreparedInputs } from '#core/grading/verdicts/verdict-keys';
import type { Case, CriterionId } from '#core/model/dataset';
import type { Verdict } from '#core/model/verdict';
import type { Sink } from '#core/run/engine';
import type { Grading } from '#core/run/ask';
import type { Sheet } from '#workbench/session/sheet';

export interface SheetWork extends Grading {
  /** With its variant, as the verdict book knows it. */
  readonly id: CriterionId;
  readonly inputs: PreparedInputs;
}

interface Arrived {
  readonly work: SheetWork;
  readonly cases: Case[];
  readonly fingerprints: number[];
  verdicts: readonly Verdict[];
}

/** How long verdicts wait to be shown and stored together. The grader works on meanwhile. */
const gatherMs = 100;

/** Puts a run's verdicts into a sheet, a few large writes at a time. */
export class VerdictWriter {
  private readonly arrived: Arrived[] = [];
  private readonly restores: (() => void)[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly sheet: Sheet,
    private readonly onWritten: (count: number) => void,
  ) {}

  /** Blanks the cells until their verdicts arrive or the run ends. Returns how many there are. */
  expect(works: readonly SheetWork[]): number {
    for (const cases of new Set(works.map((work) => work.cases))) {
      const criteria = works.flatMap((work) => (work.cases === cases ? work.id : []));
      this.restores.push(
        this.sheet.blankVerdicts(
          criteria,
          cases.map(({ id }) => id),
        ),
      );
    }
    return works.reduce((sum, { cases }) => sum + cases.length, 0);
  }

  readonly take: Sink<SheetWork>['verdicts'] = (work, start, verdicts, prints) => {
    let part = this.arrived.at(-1);
    if (part?.work !== work)
      this.arrived.push((part = { work, cases: [], fingerprints: [], verdicts }));
    else part.verdicts = part.verdicts.concat(verdicts);
    const cases = work.cases.slice(start, start + verdicts.length);
    // Of the cases as they were graded: one edited meanwhile must not show this verdict.
    for (const [index, each] of cases.entries()) {
      part.cases.push(each);
      part.fingerprints.push(prints?.[index] ?? work.inputs.fingerprintOf(each));
    }
    this.timer ??= setTimeout(() => this.write(), gatherMs);
  };

  /** Writes what has arrived, and brings back the verdicts that the run did not reach. */
  finish(): void {
    this.write();
    for (const restore of this.restores.splice(0)) restore();
  }

  write(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const { work, cases, fingerprints, verdicts } of this.arrived.splice(0)) {
      const { key: criterionKey, model } = work.inputs;
      const caseIds = cases.map(({ id }) => id);
      this.sheet.recordVerdicts({ criterionKey, model, caseIds, fingerprints, verdicts }, cases);
      this.onWritten(cases.length);
    }
  }
}
