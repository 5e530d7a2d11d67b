import type { ExportSource } from '#core/formats/export-source';
import {
  answerSetsOf,
  withAnswerSets,
  withEachAnswer,
  type AnswerSet,
} from '#core/model/labels/answer-sets';
import type { Case, Settings } from '#core/model/dataset';
import { withSortedKeys } from '#core/model/fingerprint';
import { settlement } from '#core/model/labels/ratings';
import type { Member } from './documents';
import { sharedPart } from './format/fields';
import { namesIn, type TeamNames } from './people/names';

const sorted = <Value>(value: Value): Value => withSortedKeys('', value) as Value;

function commonCase(testCase: Case, names: TeamNames): Case {
  if (answerSetsOf(testCase).length === 0) return testCase;
  return withAnswerSets(testCase, (answers) =>
    sorted<AnswerSet>(
      withEachAnswer(answers, (answer, rater) => {
        const author = rater === settlement ? (answer.settledBy ?? rater) : rater;
        const raterName = names.of(author, answer.raterName);
        return raterName === answer.raterName ? answer : { ...answer, raterName };
      }),
    ),
  );
}

function commonSettings(settings: Settings): Settings {
  const questions = Object.entries(settings.questions ?? {}).map(([id, question]) => [
    id,
    sorted(sharedPart('question', question)),
  ]);
  return { ...settings, questions: Object.fromEntries(questions) as Settings['questions'] };
}

/**
 * What every member exports alike. Nobody's own answer comes first, widths stay out, and keys are
 * sorted where their order would tell the order in which edits arrived.
 */
export function commonExport(source: ExportSource, members: readonly Member[]): ExportSource {
  return {
    ...source,
    cases: source.cases.map((each) => commonCase(each, namesIn(members))),
    settings: source.settings && commonSettings(source.settings),
    viewer: '',
  };
}
