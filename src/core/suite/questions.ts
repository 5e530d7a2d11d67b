import { objectionToQuestion, type NewQuestion } from '#core/commands/question-rules';
import type { Settings, Setup, VariantId } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import { ordersBetween } from '#core/model/lists/order';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { foldedName, variantsOf, variantWith } from '#core/model/variants';
import type { SuiteColumns } from './columns';
import type { SuiteFile } from './parse';
import type { SuiteQuestion } from './question-schema';
import type { SuitePath } from './suite';

// What raters are asked. A suite carries it for the sheet, and no grading reads it.

/** Less the preferences about a variant that is gone. */
export function suiteQuestions({ settings, columns }: Setup): SuiteQuestion[] | undefined {
  const questions = questionsOf(settings).flatMap((question): SuiteQuestion | [] => {
    const { name, guidance } = question;
    if (question.about === 'pair') {
      const between = question.between.flatMap((id) => variantWith(settings, id)?.name ?? []);
      return between.length === 2 ? { name, type: 'preference', between, guidance } : [];
    }
    const named = (id: string): string | [] => columns.find((it) => it.id === id)?.name ?? [];
    const about = question.about === 'case' ? question.columns.flatMap(named) : undefined;
    const rest = { columns: about, guidance };
    if (question.kind === 'text') return { name, type: 'text', ...rest };
    if (question.kind !== 'scale')
      return { name, type: question.kind, options: [...question.options], ...rest };
    const { min, max, low, high } = question;
    return { name, type: 'scale', min, max, low, high, ...rest };
  });
  return questions.length > 0 ? questions : undefined;
}

/** By the sheet's rules, but that a column or a criterion may have taken a question's name since. */
export function questionsFromSuite(
  { suite, problemAt }: SuiteFile,
  columns: SuiteColumns,
  settings: Settings,
): Settings['questions'] {
  function variantAt(path: SuitePath, given: string): VariantId {
    const variants = variantsOf(settings);
    const found = variants.find((each) => foldedName(each.name) === foldedName(given));
    if (found) return found.id;
    const names = variants.map((each) => each.name).join(', ');
    throw problemAt(path, `There is no variant named “${given}”. The suite’s are: ${names}.`);
  }

  function asked(given: SuiteQuestion, path: SuitePath): NewQuestion {
    if (given.type === 'preference') {
      const { type: kind, between, ...rest } = given;
      const ids = between.map((each, at) => variantAt([...path, 'between', at], each));
      return { ...rest, kind, about: 'pair', between: ids as [VariantId, VariantId] };
    }
    const { type: kind, columns: names, ...rest } = given;
    const ids = names?.map((each, at) => columns.at([...path, 'columns', at], each).id);
    const subject = ids ? { about: 'case', columns: ids } : { about: 'output' };
    return { ...rest, kind, ...subject } as NewQuestion;
  }

  const listed = suite.questions ?? [];
  const orders = ordersBetween(undefined, undefined, listed.length);
  let questions: Settings['questions'];
  for (const [index, given] of listed.entries()) {
    const question = asked(given, ['questions', index]);
    const earlier = { settings: { ...settings, questions }, columns: [], criteria: [] };
    // A question outlasts the last of its columns.
    const form = question.about === 'case' ? { ...question, about: 'output' as const } : question;
    const objection = objectionToQuestion(earlier, form);
    if (objection) throw problemAt(['questions', index], objection);
    const id = newId();
    questions = { ...questions, [id]: { ...question, id, order: orders[index] } as Question };
  }
  return questions;
}
