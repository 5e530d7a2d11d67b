import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import type { Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import type { VerdictBatch } from '#core/model/verdict';

/** By verdict key, for the criteria that ask one. */
function modelsOf({ main }: Draft): Map<string, string> {
  const inputs = main.criteria.map((criterion) => inputsIn(main, criterion));
  return new Map(inputs.flatMap(({ key, model }) => (model === undefined ? [] : [[key, model]])));
}

/**
 * The stored verdicts that the gate may count. A suite can point a judge's model name at another
 * model, and the sheet keeps its verdicts on show.
 */
export class GateVerdicts {
  book: VerdictBook;
  /** The key of the last stored batch that it was given. */
  seen = 0;
  private models: Map<string, string>;

  constructor(private readonly draft: Draft) {
    this.book = new VerdictBook(draft);
    this.models = modelsOf(draft);
  }

  add(key: number, batch: VerdictBatch): void {
    const present = this.models.get(batch.criterionKey);
    if (present === undefined || (batch.model ?? present) === present) this.book.add(batch);
    this.seen = key;
  }

  /** It starts again when a judge or its model changes, as other batches may count then. */
  follow(applied: readonly Assignment[]): void {
    const models = modelsOf(this.draft);
    if (JSON.stringify([...models]) === JSON.stringify([...this.models]))
      return this.book.follow(applied);
    this.book = new VerdictBook(this.draft);
    this.seen = 0;
    this.models = models;
  }
}
