import { z } from 'zod';
import { ask, objectOf, reasonText } from '#core/grading/asking';
import { clipped } from '#core/grading/grader';
import { answerText } from '#core/model/labels/answer-text';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { namesIn } from '#core/prompt/template';
import type { Services } from '#core/services/services';
import { judgeIn, objectionToRubric } from './commands';
import { holdoutTest, shownBy, type JudgeConfig } from './examples';
import { agrees, comparedIn, isDecided, type Compared } from './figures';
import type { Study } from './study';

export const mostSent = 20;
const longestText = 3000;

export interface Proposal {
  readonly before: string;
  readonly rubric: string;
  readonly reason: string;
  /** Why it cannot be accepted. */
  readonly objection?: string;
  /** What the judge would no longer see, or would newly see. */
  readonly warnings: readonly string[];
}

export function devDisagreements(study: Study): Compared[] {
  return comparedIn(study, study.current, 'dev').filter((it) => agrees(it, it.outcome) === false);
}

/** The model that generates cases, if one was chosen, else the judge's own. */
export function proposingModel({ settings }: Draft, judge: JudgeConfig): string {
  return settings.assistantModel ?? judge.model;
}

/** Missed failures and false alarms in turn, so that neither crowds out the other. */
function toSend(study: Study, judge: JudgeConfig): Compared[] {
  const isHeld = holdoutTest(study.draft, judge);
  const free = devDisagreements(study).filter(({ subject }) => !isHeld(subject));
  const kinds = [false, true].map((kind) => free.filter(({ shouldPass }) => shouldPass === kind));
  return Array.from({ length: mostSent }, (_, at) => kinds.flatMap((each) => each[at] ?? []))
    .flat()
    .slice(0, mostSent);
}

function checked(
  draft: Draft,
  before: string,
  rubric: string,
): Pick<Proposal, 'objection' | 'warnings'> {
  const only = (text: string, other: string): string[] =>
    namesIn(text).filter((name) => name !== 'output' && !namesIn(other).includes(name));
  const objection =
    rubric.trim() === before.trim() ? 'It is the same rubric.' : objectionToRubric(draft, rubric);
  const warnings = [
    ...only(before, rubric).map((name) => `It drops {{ ${name} }}.`),
    ...only(rubric, before).map(
      (name) => `It adds {{ ${name} }}, so the judge would see that column.`,
    ),
  ];
  return { objection, warnings: objection ? [] : warnings };
}

/** One call, which holds dev disagreements and nothing of the holdout. */
export async function proposeRubric(study: Study, services: Services): Promise<Proposal> {
  const { draft, standard } = study;
  const judge = judgeIn(draft, study.criterion.id);
  const show = shownBy(judge, draft.columns);
  const cases = toSend(study, judge).map(({ subject, shouldPass, opinions, outcome }) => {
    const said = opinions.map(({ value, feedback }) =>
      [answerText(standard.question, value, draft.settings), feedback].filter(Boolean).join(': '),
    );
    const texts = {
      ...show(subject),
      'judge-reason': isDecided(outcome) ? outcome.reason : '',
      'people-said': said.join('\n'),
    };
    const parts = Object.entries(texts).map(
      ([name, text]) => [name, clipped(text, longestText)] as const,
    );
    return { shouldMeet: shouldPass !== !!judge.negate, parts };
  });
  if (cases.length === 0)
    throw new Problem('Every dev disagreement is also in the holdout, so none can be sent.');
  const { name, guidance = '' } = standard.question;
  const asked = [name, guidance, draft.settings.guidelines].filter(Boolean).join('\n');
  const model = proposingModel(draft, judge);
  const proposed = await ask(
    services,
    { model, noSchema: judge.noSchema },
    {
      instructions: [
        'A model grades an application’s outputs by a rubric, and disagrees with people on some. Rewrite the rubric so that it would agree with them.',
        'Change as little as will do. State general rules, and quote no case. Keep the rubric’s language, any labels that it defines, and each {{ variable }} as it is written; add none.',
        'Reply with one JSON object and nothing else. Its fields, in this order:\n"reason": what the rubric got wrong, in a few sentences\n"rubric": the whole new rubric',
      ].join('\n'),
      data: [judge.rubric, asked, ...cases.flatMap(({ parts }) => parts.map(([, text]) => text))],
      message: (fenced) => [
        `The rubric:\n${fenced('rubric', judge.rubric)}`,
        `What the people were asked:\n${fenced('question', asked)}`,
        ...cases.map(({ shouldMeet, parts }, at) =>
          [
            `Case ${at + 1} should ${shouldMeet ? 'meet the rubric, but was found not to' : 'not meet the rubric, but was found to'}:`,
            ...parts.map(([part, text]) => fenced(part, text)),
          ].join('\n'),
        ),
      ],
      jsonSchema: objectOf({ reason: { type: 'string' }, rubric: { type: 'string' } }),
      answer: z.object({ reason: reasonText, rubric: z.string().trim() }),
    },
  );
  return { ...proposed, before: judge.rubric, ...checked(draft, judge.rubric, proposed.rubric) };
}
