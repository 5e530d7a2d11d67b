import { quote } from '#core/formats/table';
import type { CaseId } from '#core/model/dataset';
import { Problem } from '#core/model/problem';

const stake = 'That would give every case a new id, and the baseline would no longer match.';

/** The values of a column named `id`, while they tell the cases apart. */
export class IdColumn {
  constructor(private readonly caseWith: Map<string, CaseId>) {}

  /** Starts a change of these cases, which takes effect only through `commit`. */
  change(touched: ReadonlySet<CaseId>): {
    isFree(text: string): boolean;
    take(text: string, id: CaseId): void;
    commit(released: readonly string[]): void;
  } {
    const taken = new Map<string, CaseId>();
    const isFree = (text: string): boolean => {
      const holder = this.caseWith.get(text);
      return text !== '' && !taken.has(text) && (holder === undefined || touched.has(holder));
    };
    return {
      isFree,
      take(text, id) {
        if (isFree(text)) return void taken.set(text, id);
        throw new Problem(
          text === ''
            ? `A case has an empty id. ${stake} Fill it in.`
            : `Two cases have the id ${quote(text)}. ${stake} Change one of them.`,
        );
      },
      commit: (released) => {
        for (const text of released) this.caseWith.delete(text);
        for (const [text, id] of taken) this.caseWith.set(text, id);
      },
    };
  }
}

export function idColumnLost(): Problem {
  return new Problem(
    `The column id is deleted or renamed. ${stake} Undo that, and add ids to the file first.`,
  );
}
