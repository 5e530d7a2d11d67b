import { describe, expect, test } from 'vitest';
import { copyVariant } from '#core/commands/testing/copy-variant';
import { makeMain } from '#core/commands/variants';
import { draftOf } from '#core/coverage/testing/draft';
import type { DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { mainVariant, variantsOf } from '#core/model/variants';
import { align, renaming } from './align';
import { fileIdsOf } from './file-ids';
import { reconcile } from './reconcile';
import type { IdKind } from './sides';
import { emptyDraft, reread } from './testing/sides';

type Row = Record<string, string>;

const rows: Row[] = [
  { q: 'How do I reset my password?', a: 'Use the link on the sign-in page.', topic: 'support' },
  { q: 'Where is my parcel?', a: 'See the tracking number.', topic: 'support' },
  { q: '返品の方法を教えてください', a: '注文履歴から申請できます', topic: 'support' },
  { q: 'Can I pay by invoice?', a: 'Only as a company.', topic: 'support' },
  { q: 'Do you ship to Norway?', a: 'Yes, in five days.', topic: 'support' },
];

const tableOf = (list: Row[], configs?: object[]) => draftOf(Object.keys(list[0]!), list, configs);

function aligned(before: Row[], after: Row[], ids: IdKind = 'cells', fileIds?: string[]) {
  const base = tableOf(before);
  const read = reread(tableOf(after).content, 'cells');
  const cases = read.cases.map((each, at) => ({ ...each, id: fileIds?.[at] ?? `new${at}` }));
  const { content, renamed } = align({ ...read, cases }, ids, base, base);
  return { base, content, renamed, ids: content.cases.map(({ id }) => id) };
}

const edited = (at: number, cells: Row) => rows.with(at, { ...rows[at], ...cells });
const all = ['c0', 'c1', 'c2', 'c3', 'c4'];

describe('cases with no ids', () => {
  test.each<[string, Row[], string[]]>([
    ['an edited question', edited(1, { q: 'Where is my parcel now?' }), all],
    ['a rewritten answer', edited(1, { a: 'Ask the carrier' }), all],
    [
      'an edit with no spaces',
      edited(2, { q: '返品の方法を教えて下さい', a: '注文履歴から申請できます。' }),
      all,
    ],
    [
      'an unrelated row in its place',
      edited(1, { q: 'Is there a student discount?', a: 'Ten percent.' }),
      all.with(1, 'new1'),
    ],
    [
      'a new row before an edited one',
      edited(1, { a: 'Track it.' }).toSpliced(1, 0, { q: 'Hello', a: 'Hi', topic: 'support' }),
      all.toSpliced(1, 0, 'new1'),
    ],
    [
      'a deleted row before an edited one',
      edited(2, { a: 'はい' }).toSpliced(1, 1),
      all.toSpliced(1, 1),
    ],
    ['moved rows', rows.toReversed(), all.toReversed()],
  ])('%s', (_, after, expected) => {
    expect(aligned(rows, after).ids).toEqual(expected);
  });

  test('rows from one template are not taken for each other', () => {
    const row = (city: string) => ({ q: `What is the weather going to be like in ${city}?` });
    const cities = ['Oslo', 'Lima', 'Cairo', 'Tokyo', 'Perth'];
    expect(aligned(cities.map(row), cities.with(2, 'Quebec').map(row)).ids).toEqual(
      all.with(2, 'new2'),
    );
  });

  test('of two identical rows, the one that was deleted is the one that goes', () => {
    const repeated = [rows[0]!, rows[1]!, rows[0]!];
    expect(aligned(repeated, repeated.slice(1)).ids).toEqual(['c1', 'c2']);
  });

  test('an edit is found after a long run of new rows', () => {
    const added = Array.from({ length: 200 }, (_, at) => ({
      q: `n${at}`,
      a: `m${at}`,
      topic: 'x',
    }));
    expect(aligned(rows, edited(1, { a: 'Track it.' }).toSpliced(1, 0, ...added)).ids[201]).toBe(
      'c1',
    );
  });

  test('only a moved row gets a new order key', () => {
    const { base, content } = aligned(rows, [rows[4]!, ...rows.slice(0, 4)]);
    expect(reconcile(base, new Draft(content), base).toSheet).toMatchObject([
      { id: 'c4', field: 'order' },
    ]);
    expect(new Draft(content).caseIds).toEqual(['c4', 'c0', 'c1', 'c2', 'c3']);
  });

  test('a row fits between two with the same order key', () => {
    const base = tableOf(rows.slice(0, 2));
    base.apply([{ to: 'caseField', id: 'c1', field: 'order', after: base.case('c0')!.order }]);
    const { content } = align(
      reread(tableOf([rows[0]!, rows[3]!, rows[1]!]).content, 'cells'),
      'cells',
      base,
      base,
    );
    expect(new Draft(content).caseIds).toEqual(content.cases.map(({ id }) => id));
  });
});

describe('cases with ids', () => {
  const numbered = rows.map((row, at) => ({ id: `${at + 1}`, ...row }));

  test('an `id` cell outweighs the rest, and may itself be edited', () => {
    const after = numbered
      .with(0, { id: '1', q: 'x', a: 'y', topic: 'z' } as never)
      .with(1, { ...numbered[1]!, id: '20' });
    const { ids, content } = aligned(numbered, after, 'id');
    expect(ids).toEqual(all);
    expect(fileIdsOf(content, 'id').get('c1')).toBe('20');
  });

  test('a similar case with another case_id is another case', () => {
    const { renamed } = aligned(
      rows,
      edited(1, { q: 'Where is my parcel now?' }),
      'case_id',
      all.with(1, 'other'),
    );
    expect(renamed.size).toBe(0);
  });

  test('ids that were just added move the cases, with all that they have', () => {
    const fileIds = ['a', 'b', 'c', 'd', 'e'];
    const { base, content, renamed } = aligned(
      rows,
      edited(1, { a: 'Track it.' }),
      'case_id',
      fileIds,
    );
    const sheet = new Draft(base.content);
    sheet.apply([{ to: 'caseField', id: 'c1', field: 'output', after: { text: 'made' } }]);
    for (const draft of [base, sheet]) draft.apply(renaming(draft, renamed));
    expect([sheet.caseIds, sheet.case('b')!.output]).toEqual([fileIds, { text: 'made' }]);
    expect(
      reconcile(base, new Draft(content), sheet).toSheet.filter(({ to }) => to !== 'caseField'),
    ).toMatchObject([{ id: 'b', after: 'Track it.' }]);
  });
});

describe('the setup', () => {
  const idsOf = (items: readonly { id: string }[]) => items.map(({ id }) => id);

  test('with nothing known, it is as it was read', () => {
    const read = tableOf(rows).content;
    expect(align(read, 'cells', emptyDraft(), emptyDraft()).content).toBe(read);
  });

  test('a column with the same cells is renamed, and one with others is new', () => {
    const { content, ids } = aligned(
      rows,
      rows.map(({ q, topic }) => ({ question: q!, level: 'easy', topic: topic! })),
    );
    expect(idsOf(content.columns)).toEqual(['q', expect.not.stringMatching(/^a$/), 'topic']);
    expect(ids).toEqual(all);
  });

  test('a criterion is renamed only where that is certain', () => {
    const rule = (name: string, value: string) => ({ name, expected: { value } });
    const base = tableOf(rows, [rule('A', 'x'), rule('B', 'y'), rule('C', 'y')]);
    const read = reread(tableOf(rows, [rule('New A', 'x'), rule('B or C', 'y')]).content, 'cells');
    expect(idsOf(align(read, 'cells', base, base).content.criteria)).toEqual([
      'k0',
      expect.not.stringMatching(/^k\d$/),
    ]);
  });

  test('what both sides added under one name is one item', () => {
    const base = tableOf(rows);
    const sheet = tableOf(
      rows.map((row) => ({ ...row, note: 'n' })),
      [{ expected: { column: 'note' } }],
    );
    const { content } = align(reread(sheet.content, 'cells'), 'cells', base, sheet);
    expect(reconcile(base, new Draft(content), sheet)).toMatchObject({
      toSheet: [],
      toDisk: [],
      conflicts: [],
    });
  });

  function withTwoVariants() {
    const sheet = tableOf(rows);
    sheet.apply([{ to: 'setting', field: 'outputSource', after: { kind: 'column', column: 'q' } }]);
    const { assignments, variant } = copyVariant(sheet, 'second');
    sheet.apply(assignments);
    sheet.of(variant.id).apply([
      { to: 'setting', field: 'outputSource', after: { kind: 'column', column: 'a' } },
      {
        to: 'question',
        id: 'p',
        after: {
          id: 'p',
          order: 'a0',
          name: 'Better',
          about: 'pair',
          kind: 'preference',
          between: ['first', variant.id],
        },
      },
      {
        to: 'answer',
        id: 'c0',
        field: 'caseAnswers',
        question: 'p',
        rater: 'r',
        after: { value: variant.id, judged: 1 },
      },
      { to: 'rating', id: 'c0', rater: 'r', after: { value: 'good', judged: 1 } },
    ]);
    return { sheet, second: variant.id };
  }

  test('another main variant on disk moves the pointer and nothing else', () => {
    const { sheet, second } = withTwoVariants();
    const other = new Draft(sheet.content);
    other.apply(makeMain(other.of(second)).assignments);
    const { content } = align(reread(other.content, 'cells'), 'cells', sheet, sheet);
    expect(reconcile(sheet, new Draft(content), sheet).toSheet).toEqual([
      { to: 'setting', field: 'mainVariant', after: second },
    ]);
    expect(content.cases[0]).toEqual(sheet.case('c0'));
  });

  test('an only output is the variant that had its source', () => {
    const { sheet, second } = withTwoVariants();
    const { content } = tableOf(rows);
    const read: DatasetContent = {
      ...content,
      settings: { name: 'Test', outputSource: { kind: 'column', column: 'a' } },
    };
    const { settings } = align(read, 'cells', sheet, sheet).content;
    expect([variantsOf(settings).length, mainVariant(settings)]).toEqual([
      1,
      sheet.settings.variants![second],
    ]);
  });
});
