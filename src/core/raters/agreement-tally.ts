import { currentAnswers, storedAnswers, type AnswerOf } from '#core/model/labels/answers';
import type { Case, RaterId } from '#core/model/dataset';
import { fits, optionsOf, type AnswerValue, type Question } from '#core/model/labels/questions';
import { Coincidences, krippendorffsAlpha, type Alpha, type Level } from '#core/stats/alpha';
import { cohensKappa } from '#core/stats/kappa';

interface PairAgreement {
  readonly raters: readonly [RaterId, RaterId];
  /** The cases that both have answered as they stand. */
  readonly shared: number;
  readonly agreed: number;
  /** Tags and texts have none. */
  readonly kappa: number | undefined;
}

/** Unset for a text, whose answers cannot be compared. A tie lies between a preference's sides. */
function levelOf({ kind }: Question, ofScales: Level = 'ordinal'): Level | undefined {
  if (kind === 'text') return undefined;
  if (kind === 'scale') return ofScales;
  return kind === 'preference' ? 'ordinal' : 'nominal';
}

/** The same for two answers that say the same. */
export function answerKey(value: AnswerValue): string {
  if (typeof value === 'object') return JSON.stringify(value.toSorted());
  return String(value).trim().normalize();
}

/** The present answers, where at least two people gave one that the question still takes. */
export function comparableAnswers(testCase: Case, question: Question): AnswerOf[] {
  // Whether an answer is stale takes a hash of the output, which most cases can be spared.
  if (Object.keys(storedAnswers(testCase, question)).length < 2) return [];
  const answers = currentAnswers(testCase, question).filter(({ answer }) =>
    fits(question, answer.value),
  );
  return answers.length < 2 ? [] : answers;
}

export function isDisputed(answers: readonly AnswerOf[]): boolean {
  return new Set(answers.map(({ answer }) => answerKey(answer.value))).size > 1;
}

interface PairTally {
  readonly raters: [RaterId, RaterId];
  shared: number;
  agreed: number;
  /** By the two answers' places among the options. */
  readonly table: number[][];
}

/** The agreement on one question, over the answers that it is given. */
export class AgreementTally {
  /** The cases, or outputs, that at least two people answered, and those where all said the same. */
  shared = 0;
  agreed = 0;
  private readonly options: readonly AnswerValue[];
  /** One for each tag, or else one in all. */
  private readonly parts: Coincidences[];
  private readonly byPair = new Map<string, PairTally>();

  constructor(private readonly question: Question) {
    this.options = optionsOf(question);
    this.parts = (question.kind === 'tags' ? this.options : [0]).map(() => new Coincidences());
  }

  /** Takes what `comparableAnswers` gives. */
  add(answers: readonly AnswerOf[]): void {
    if (answers.length < 2) return;
    this.shared++;
    if (!isDisputed(answers)) this.agreed++;
    const { options } = this;
    const values = answers.map(({ answer }) => answer.value);
    const keys = values.map(answerKey);
    const places = values.map((value) => options.indexOf(value));
    for (const [index, part] of this.parts.entries()) {
      const hasTag = (tags: AnswerValue): number =>
        Number((tags as readonly unknown[]).includes(options[index]));
      part.add(this.question.kind === 'tags' ? values.map(hasTag) : places);
    }
    for (const [a, first] of answers.entries()) {
      for (const [b, second] of answers.entries()) {
        if (a >= b) continue;
        const pair = this.pairOf(first.rater, second.rater);
        pair.shared++;
        if (keys[a] === keys[b]) pair.agreed++;
        const [row, column = 0] = [pair.table[places[a] ?? -1], places[b]];
        if (row) row[column] = (row[column] ?? 0) + 1;
      }
    }
  }

  alpha(ofScales?: Level): Alpha | undefined {
    const level = levelOf(this.question, ofScales);
    return level && krippendorffsAlpha(this.parts, level);
  }

  /** Empty for any other kind of question. */
  get alphaByTag(): { tag: string; alpha: Alpha }[] {
    if (this.question.kind !== 'tags') return [];
    return this.question.options.map((tag, index) => ({
      tag,
      alpha: krippendorffsAlpha(this.parts.slice(index, index + 1), 'nominal'),
    }));
  }

  /** Those with the most cases in common come first. */
  get pairs(): PairAgreement[] {
    return [...this.byPair.values()]
      .map(({ table, ...counts }) => ({ ...counts, kappa: cohensKappa(table) }))
      .sort((a, b) => b.shared - a.shared);
  }

  private pairOf(first: RaterId, second: RaterId): PairTally {
    const key = `${first}\0${second}`;
    const known = this.byPair.get(key);
    if (known) return known;
    const labels = this.question.kind === 'tags' ? [] : this.options;
    const table = labels.map(() => labels.map(() => 0));
    const pair: PairTally = { raters: [first, second], shared: 0, agreed: 0, table };
    this.byPair.set(key, pair);
    return pair;
  }
}
