import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerText } from '#core/model/labels/answer-text';
import { shownAnswer } from '#core/model/labels/answers';
import { sheetColumns } from '#core/view/sheet-columns';
import { twoVariants } from '#core/view/testing/two-variants';
import { type QuestionColumn } from './answer-cells';
import { writeAnswers } from './testing/at-once';
import { seeded } from './testing/random-commands';

function sheet() {
  const made = twoVariants();
  const { small, perform } = made;
  const column = (name: string) =>
    sheetColumns(small).find((each) => each.name === name) as QuestionColumn;
  const write = (name: string, texts: (string | undefined)[], on = small) =>
    perform(on, (it) =>
      writeAnswers(it, it.caseIds, [column(name)], { id: 'me' }, (row) => texts[row], 'paste'),
    );
  const read = (name: string) => {
    const { variant, question } = column(name);
    return small.of(variant).cases.map((each) => {
      const shown = shownAnswer(each, question, 'me');
      return shown ? answerText(question, shown.answer.value, small.settings) : '';
    });
  };
  return { ...made, write, read };
}

test('texts go to their own column alone, whichever variant has the focus', () => {
  const names = ['Tone', 'large.Tone'];
  const texts = fc.array(fc.constantFrom('1', '3', '5', '', undefined), { maxLength: 4 });
  const steps = fc.array(fc.tuple(fc.constantFrom(...names), texts, fc.boolean()));
  const property = fc.property(steps, (writes) => {
    const { small, large, write, read } = sheet();
    const model = Object.fromEntries(names.map((name) => [name, ['', '', '', '']]));
    for (const [name, given, isFromLarge] of writes) {
      write(name, given, isFromLarge ? large : small);
      model[name] = model[name]!.map((old, row) => given[row] ?? old);
      expect(names.map(read)).toEqual(Object.values(model));
    }
  });
  fc.assert(property, { ...seeded, numRuns: 40 });
});

test('an option is known in any case, and a number as a spreadsheet writes it', () => {
  const { write, read } = sheet();
  write('Region', [' asia', 'AME\u0301RICA']);
  write('Tone', ['4.0', '2,00']);
  expect(read('Region')).toEqual(['Asia', 'América', '', '']);
  expect(read('Tone')).toEqual(['4', '2', '', '']);
});

test('one text that does not fit refuses them all, and names its row', () => {
  const { write, read } = sheet();
  expect(() => write('Tone', ['1', '2', '4.5'])).toThrow(
    'Row 3 of the pasted text: “Tone” takes a whole number from 1 to 5, not “4.5”.',
  );
  expect(() => write('Region', ['Mars'])).toThrow(/^“Region” takes one of Europe, Asia/);
  expect(read('Tone')).toEqual(['', '', '', '']);
});

test('a preference cannot be given where the variants’ names are on show', () => {
  const { small, large, ask, write } = sheet();
  ask({ name: 'Best', about: 'pair', kind: 'preference', between: [small.variant, large.variant] });
  expect(() => write('Best', ['large'])).toThrow('answered blind');
});
