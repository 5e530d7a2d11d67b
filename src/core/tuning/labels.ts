import { isCurrent, storedAnswers } from '#core/model/labels/answers';
import { isSameOutput } from '#core/model/conversation/reply';
import {
  cellOf,
  type Case,
  type CaseId,
  type ColumnId,
  type LabelledOutput,
  type RaterId,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { withKeptOutput } from '#core/model/labels/labelled-outputs';
import { fits, type Answer, type AnswerValue } from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { originFor } from '#core/prompt/origin';
import { passes, type Standard } from './pass-rule';

interface Opinion extends Answer {
  readonly rater: RaterId;
  readonly value: AnswerValue;
  readonly passes: boolean;
}

/** One output of one case, and what people made of it. */
export interface Labelled {
  /** The case in the output's variant, with that output and the cells that it answered. */
  readonly subject: Case;
  /** A later output has taken its place. */
  readonly isKept: boolean;
  readonly shouldPass: boolean;
  /** The settlement, else all that the raters said. */
  readonly opinions: readonly Opinion[];
}

export type LabelGap = 'unlabelled' | 'stale' | 'split' | 'edited';

interface Held {
  readonly subject: Case;
  readonly isKept: boolean;
  readonly answers: Map<RaterId, Answer>;
}

/** Reads labels from every variant and, given the columns that a judge reads, from kept outputs. */
export class LabelReader {
  private readonly knownSetups = new Map<number, boolean>();

  constructor(
    private readonly draft: Draft,
    private readonly standard: Standard,
    private readonly read?: readonly ColumnId[],
  ) {}

  /** Each labelled output of the case once, or why its label cannot be used. Never empty. */
  labelsOf(id: CaseId): (Labelled | LabelGap)[] {
    const { question } = this.standard;
    const outputs: Held[] = [];
    const gaps = new Set<LabelGap>();
    const hold = (subject: Case, isKept: boolean, isEdited?: boolean): void => {
      const all = Object.entries(storedAnswers(subject, question));
      const current = all.filter(([, answer]) => isCurrent(answer, subject, question));
      if (all.some(([, { value }]) => value !== undefined)) gaps.add(isEdited ? 'edited' : 'stale');
      if (isEdited || !subject.output) return;
      let held = outputs.find((each) => isSameOutput(each.subject.output, subject.output));
      if (!held) outputs.push((held = { subject, isKept, answers: new Map() }));
      else if (this.read?.some((it) => held?.subject.cells[it] !== subject.cells[it])) {
        // The same words for other inputs: only one of the two can count.
        if (held.answers.size > 0) return;
        outputs[outputs.indexOf(held)] = held = { subject, isKept, answers: new Map() };
      }
      for (const [rater, answer] of current) {
        const other = held.answers.get(rater);
        if (!other || (answer.time ?? 0) > (other.time ?? 0)) held.answers.set(rater, answer);
      }
    };
    const drafts = [...new Set([this.draft, ...this.draft.variants])];
    const stored = this.draft.of().case(id) as Case;
    const parts = [stored, ...Object.values(stored.others ?? {})];
    if (!parts.some((it) => it.ratings ?? it.outputAnswers ?? it.labelledOutputs))
      return ['unlabelled'];
    for (const draft of drafts) hold(draft.case(id) as Case, false);
    for (const draft of this.read ? drafts : []) {
      const testCase = draft.case(id) as Case;
      for (const kept of testCase.labelledOutputs ?? []) {
        const subject = withKeptOutput(testCase, kept);
        hold(subject, true, this.isEdited(draft, subject, kept));
      }
    }
    const labels = outputs.flatMap((each) => this.decide(each) ?? []);
    if (gaps.has('edited')) return [...labels, 'edited'];
    return labels.length > 0 ? labels : [gaps.has('stale') ? 'stale' : 'unlabelled'];
  }

  private decide({ subject, isKept, answers }: Held): Labelled | 'split' | undefined {
    const { question, rule } = this.standard;
    const given = [...answers].flatMap(([rater, { value, ...answer }]): Opinion[] =>
      value !== undefined && fits(question, value)
        ? [{ ...answer, rater, value, passes: passes(rule, value) }]
        : [],
    );
    const settled = given.filter(({ rater }) => rater === settlement);
    const opinions = settled.length > 0 ? settled : given;
    if (opinions.length === 0) return undefined;
    const lead = 2 * opinions.filter((each) => each.passes).length - opinions.length;
    return lead === 0 ? 'split' : { subject, isKept, shouldPass: lead > 0, opinions };
  }

  /** Whether the cells are no longer those that the kept output answered. */
  private isEdited(
    draft: Draft,
    subject: Case,
    { cells, output: { origin } }: LabelledOutput,
  ): boolean {
    const differs = (id: ColumnId): boolean =>
      typeof cells[id] === 'number' && cells[id] !== fingerprint(cellOf(subject, id));
    if (this.read?.some(differs)) return true;
    // The case may also have been edited between the label and the rerun, which its origin shows.
    if (!origin || Object.keys(cells).some(differs)) return false;
    const present = originFor(origin.source, draft, subject.cells);
    if (present.inputs === origin.inputs) return false;
    return present.setup === origin.setup || this.readsSameColumns(draft, origin.setup);
  }

  /** An earlier prompt read the columns that the present one reads if any of its outputs fits them. */
  private readsSameColumns(draft: Draft, setup: number): boolean {
    const isSame =
      this.knownSetups.get(setup) ??
      draft.cases.some((testCase) =>
        testCase.labelledOutputs?.some((kept) => {
          const { origin } = kept.output;
          if (origin?.setup !== setup) return false;
          const { cells } = withKeptOutput(testCase, kept);
          return originFor(origin.source, draft, cells).inputs === origin.inputs;
        }),
      );
    this.knownSetups.set(setup, isSame);
    return isSame;
  }
}
