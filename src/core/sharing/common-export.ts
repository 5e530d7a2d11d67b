import type { ExportSource } from '#core/formats/export-source';
import { answerSetsOf, signed, withAnswerSets, type AnswerSet } from '#core/model/answer-sets';
import type { Case, Settings } from '#core/model/dataset';
import { withSortedKeys } from '#core/model/fingerprint';
import { settlement } from '#core/model/ratings';
import type { Member } from './documents';
import { sharedPart } from './format/fields';

const sorted = <Value>(value: Value): Value => withSortedKeys('', value) as Value;

function commonCase(testCase: Case, members: readonly Member[]): Case {
  const sets = answerSetsOf(testCase);
  if (sets.length === 0) return testCase;
  const raters = new Set(sets.flatMap(({ answers }) => Object.keys(answers)));
  const named = members
    .filter(({ rater }) => raters.has(rater) || raters.has(settlement))
    .reduce((each, { rater, name }) => signed(each, { id: rater, name }), testCase);
  return withAnswerSets(named, sorted<AnswerSet>);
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
    cases: source.cases.map((each) => commonCase(each, members)),
    settings: source.settings && commonSettings(source.settings),
    viewer: '',
  };
}
