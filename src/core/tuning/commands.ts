import { saveCriterion } from '#core/commands/criteria';
import type { CriterionConfig } from '#core/grading/criterion';
import { mostExamples } from '#core/grading/types/judge';
import type { Edit } from '#core/model/change';
import type { Criterion, CriterionId, JudgeVersion, PassRule } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { examplesOf, withExamples, withoutHoldout, type Example } from '#core/model/edits/examples';
import { Problem } from '#core/model/problem';
import { formatCount } from '#core/model/wording';
import { objectionToTemplates } from '#core/prompt/readiness';
import { exampleFrom, holdoutTest, type JudgeConfig } from './examples';
import type { Labelled } from './labels';

/** In characters. Each example is paid for again with every output that is graded. */
const longestExample = 20_000;

export function judgeIn(draft: Draft, id: CriterionId): JudgeConfig {
  const config = draft.criterion(id)?.config;
  if (config?.type !== 'judge') throw new Problem('That judge is no longer there.');
  return config;
}

function saved(
  draft: Draft,
  id: CriterionId,
  config: CriterionConfig,
  label: string,
  base?: Criterion,
): Edit {
  return { ...saveCriterion(draft, withoutHoldout(config, draft.cases), id, base), label };
}

export function objectionToRubric({ columns }: Draft, rubric: string): string | undefined {
  if (rubric.trim() === '') return 'Write the rubric.';
  return objectionToTemplates([rubric], columns, ['output']);
}

/** `base` is the judge as it was when the typing began. */
export function editRubric(draft: Draft, id: CriterionId, rubric: string, base?: Criterion): Edit {
  const objection = objectionToRubric(draft, rubric);
  if (objection) throw new Problem(objection);
  return saved(draft, id, { ...judgeIn(draft, id), rubric }, 'edit a rubric', base);
}

/** The name and the limits for CI are no part of a version. Examples from the holdout stay out. */
export function goBackTo(draft: Draft, id: CriterionId, version: JudgeVersion): Edit {
  const { name, minPassRate, minMeanScore } = judgeIn(draft, id);
  const entries = Object.entries({ ...version.config, name, minPassRate, minMeanScore });
  const config = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  return saved(draft, id, config as CriterionConfig, `go back to version ${version.number}`);
}

export function addExample(draft: Draft, id: CriterionId, label: Labelled): Edit {
  const config = judgeIn(draft, id);
  const example = exampleFrom(label, config, draft.columns);
  const alone = withExamples(config, [example]);
  if (holdoutTest(draft, config)(label.subject) || withoutHoldout(alone, draft.cases) !== alone)
    throw new Problem('The holdout has this case or this output, so it cannot be an example.');
  const length = [example.input, example.output, example.reason].join('').length;
  if (length > longestExample) {
    throw new Problem(
      `This case has ${formatCount(length)} characters; an example holds at most ${formatCount(longestExample)}.`,
    );
  }
  const others = examplesOf(config).filter(
    (each) => each.case !== example.case || each.output !== example.output,
  );
  if (others.length >= mostExamples)
    throw new Problem(`A judge takes at most ${mostExamples} examples. Remove one first.`);
  return saved(draft, id, withExamples(config, [...others, example]), 'add an example');
}

export function removeExample(draft: Draft, id: CriterionId, example: Example): Edit {
  const config = judgeIn(draft, id);
  const left = examplesOf(config).filter((each) => each !== example);
  return saved(draft, id, withExamples(config, left), 'remove an example');
}

/** With no rule, against good and bad. */
export function measureBy(draft: Draft, id: CriterionId, after: PassRule | undefined): Edit {
  const before = draft.criterion(id)?.measuredBy;
  return {
    label: 'change what a criterion is measured against',
    assignments: [{ to: 'criterionField', id, field: 'measuredBy', before, after }],
  };
}
