import type { ConfigOf, CriterionConfig } from '#core/grading/criterion';
import { inputColumns, isNamedOtherwise, withInput } from '#core/grading/input-column';
import { compileOutputPart } from '#core/grading/output-part';
import { asReadable, leadingUpTo } from '#core/model/conversation/as-text';
import { cellOf, holdsOutputs, type Case, type Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { shortOutput, type Example } from '#core/model/edits/examples';
import { fingerprint } from '#core/model/fingerprint';
import { withKeptOutput } from '#core/model/labels/labelled-outputs';
import { callsBesideText } from '#core/model/outputs';
import type { Labelled } from './labels';

export type JudgeConfig = ConfigOf<'judge'>;
type Shown = Pick<Example, 'input' | 'output'>;

/** What a criterion is shown of a case, as two texts. */
export function shownBy(
  given: CriterionConfig,
  columns: readonly Column[],
): (subject: Case) => Shown {
  const config = withInput(given, columns);
  const inputName = 'input' in config && config.input;
  const read = inputColumns({ ...config, onlyIf: undefined }, columns);
  const partOf = compileOutputPart(config.extract, config);
  return (subject) => {
    const { output = { text: '' } } = subject;
    const parts = read.map(({ id, name }): [string, string] => {
      const cell = cellOf(subject, id);
      return [name, name === inputName ? leadingUpTo(cell, output) : asReadable(cell)];
    });
    const calls = callsBesideText(output).map((call) => `${call.name}(${call.arguments})`);
    if (calls.length > 0) parts.push(['The tools that it called', calls.join('\n')]);
    const input = parts
      .filter(([, text]) => text !== '')
      .map(([name, text]) => (read.length === 1 && parts.length === 1 ? text : `${name}:\n${text}`))
      .join('\n\n');
    const part = partOf(output.text);
    return {
      ...(input && { input }),
      output: asReadable('text' in part ? part.text : output.text),
    };
  };
}

function outputKey({ input, output }: Shown): string {
  return JSON.stringify(output.length > shortOutput ? [output] : [output, input]);
}

/** Outputs and cases, to be known again in another variant, an earlier run or a duplicated row. */
class Lookalikes {
  private readonly keys = new Set<string>();
  private readonly asked: readonly Column[];

  constructor({ columns, settings }: Draft) {
    this.asked = columns.filter(
      ({ id, name }) => !holdsOutputs(settings, id) && !/(?:^|_)(?:id|index)$/.test(name),
    );
  }

  addOutput(shown: Shown): void {
    this.keys.add(outputKey(shown));
  }

  addCase(testCase: Case): void {
    this.keys.add(this.caseKey(testCase));
  }

  has(testCase: Case, shown: Shown): boolean {
    return this.keys.has(this.caseKey(testCase)) || this.keys.has(outputKey(shown));
  }

  /** Rows that share only a category or a date are not one case. */
  private caseKey(testCase: Case): string {
    const asks = this.asked.some(({ id, name }) => !isNamedOtherwise(name) && cellOf(testCase, id));
    return asks
      ? `cells ${fingerprint(...this.asked.map(({ id }) => cellOf(testCase, id)))}`
      : testCase.id;
  }
}

/** Whether a labelled output is one of the examples, or belongs to the case of one. */
export function exampleTest(draft: Draft, config: JudgeConfig): (subject: Case) => boolean {
  const { examples } = config;
  if (!examples) return () => false;
  const [seen, show] = [new Lookalikes(draft), shownBy(config, draft.columns)];
  for (const each of examples) seen.addOutput(each);
  const ids = examples.flatMap((each) => each.case ?? []);
  for (const each of draft.casesWith(ids)) seen.addCase(each);
  return (subject) => ids.includes(subject.id) || seen.has(subject, show(subject));
}

/** Whether a case is in the holdout now, or repeats a case or an output that is. */
export function holdoutTest(draft: Draft, config: JudgeConfig): (subject: Case) => boolean {
  const [held, show] = [new Lookalikes(draft), shownBy(config, draft.columns)];
  for (const { id, holdout } of draft.cases) {
    for (const variant of holdout ? draft.variants : []) {
      const testCase = variant.case(id) as Case;
      const kept = (testCase.labelledOutputs ?? []).map((it) => withKeptOutput(testCase, it));
      held.addCase(testCase);
      for (const each of [testCase, ...kept]) if (each.output) held.addOutput(show(each));
    }
  }
  return (subject) => !!draft.case(subject.id)?.holdout || held.has(subject, show(subject));
}

export function exampleFrom(
  { subject, shouldPass, opinions }: Labelled,
  config: JudgeConfig,
  columns: readonly Column[],
): Example {
  const reason = opinions
    .flatMap((each) => (each.passes === shouldPass && each.feedback?.trim()) || [])
    .join('\n');
  return {
    ...shownBy(config, columns)(subject),
    pass: shouldPass !== !!config.negate,
    ...(reason && { reason }),
    case: subject.id,
  };
}
