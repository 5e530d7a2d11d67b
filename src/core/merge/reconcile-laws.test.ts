import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerCases } from '#core/commands/answers';
import { saveCriterion } from '#core/commands/criteria';
import { changeSetting } from '#core/commands/settings';
import { deleteQuestion, markCases, saveQuestion } from '#core/commands/testing/at-once';
import {
  seeded,
  startingDraft,
  take,
  tone,
  variantStep,
  type Step,
} from '#core/commands/testing/random-commands';
import type { Edit } from '#core/model/change';
import { isBlankRow } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { withFollowing } from '#core/model/edits/following';
import { atOnce } from '#core/model/lists/steps';
import { Problem } from '#core/model/problem';
import { questionsOf } from '#core/model/labels/questions';
import { UndoHistory } from '#core/model/edits/undo';
import { align, renaming } from './align';
import { reconcile } from './reconcile';
import { sharedContent } from './shared';
import { sharedSetup } from './shared-setup';
import type { ReconcileOptions } from './sides';
import { isHeldIn, holdersIn, slotsOf, valueOf } from './slots';
import { emptyDraft, reread } from './testing/sides';

const questionAt = ({ settings }: Draft, at: number) => questionsOf(settings)[at % 2];

const setupCommands: Record<string, (draft: Draft, step: Step) => Edit | undefined> = {
  gate: (draft, { row, place }) =>
    changeSetting(draft, 'gate', {
      ...draft.settings.gate,
      [row % 2 ? 'maxDrop' : 'minPassRate']: place / 20,
    }),
  prompt(draft, { row, text }) {
    const prompt = {
      model: 'm',
      messages: [],
      ...draft.settings.prompt,
      [row % 2 ? 'system' : 'model']: row % 2 ? text : `m${row % 4}`,
    };
    const models = {
      ...draft.settings.models,
      [prompt.model]: { provider: 'openai' as const, model: `gpt${row % 3}` },
    };
    const edits = [
      changeSetting(draft, 'prompt', prompt),
      changeSetting(draft, 'models', models),
      changeSetting(draft, 'outputSource', { kind: 'prompt' }),
    ];
    return { label: '', assignments: edits.flatMap((each) => each.assignments) };
  },
  threshold(draft, { row, place }) {
    const criterion = draft.criteria[row % 2];
    return (
      criterion &&
      saveCriterion(draft, { ...criterion.config, minPassRate: place / 20 }, criterion.id)
    );
  },
  mark: (draft, { row, place }) =>
    markCases(draft, draft.caseIds.slice(row % 4, 3), row % 2 ? 'holdout' : 'mustPass', place > 3),
  question: (draft, { row, place, text }) =>
    saveQuestion(
      draft,
      { name: `Note ${place % 2}`, about: 'output', kind: 'text', guidance: text },
      questionAt(draft, row)?.id,
      { clearsMisfits: true },
    ),
  deleteQuestion: (draft, { row }) =>
    questionAt(draft, row) && deleteQuestion(draft, questionAt(draft, row)!),
  answer(draft, { row, place, text }) {
    const question = questionAt(draft, place);
    const ids = draft.caseIds.slice(row % 4, 4);
    return (
      question &&
      answerCases(
        draft,
        ids,
        question,
        { id: 'rater0' },
        question.kind === 'text' ? `${text}.` : 1 + (place % 5),
      )
    );
  },
};

const step = fc.oneof(
  { weight: 3, arbitrary: variantStep.filter(({ name }) => name !== 'answerCases') },
  {
    weight: 1,
    arbitrary: fc
      .tuple(variantStep, fc.constantFrom(...Object.keys(setupCommands)))
      .map(([each, name]) => ({ ...each, name })),
  },
);
const steps = fc.array(step, { maxLength: 7, size: 'max' });

function edit(draft: Draft, list: Step[]) {
  const history = new UndoHistory();
  for (const each of list) {
    const command = setupCommands[each.name];
    if (!command) {
      take(draft, history, each);
      continue;
    }
    try {
      const { variant } = draft.variants[each.variant! % draft.variants.length]!;
      history.perform(
        draft,
        draft.editIn(variant, (own) => command(own, each) ?? { label: '', assignments: [] }),
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }
}

/** A sheet and a folder that agreed, and were then both edited. */
function diverged(earlier: Step[], inSheet: Step[], onDisk: Step[]) {
  const sheet = startingDraft();
  sheet.apply([
    { to: 'question', id: tone.id, after: tone },
    { to: 'setting', field: 'outputSource', after: { kind: 'column', column: 'answer' } },
  ]);
  edit(sheet, earlier);
  const base = new Draft(sharedContent(sheet.content));
  const clone = new Draft(sheet.content);
  edit(sheet, inSheet);
  edit(clone, onDisk);
  // Whether a variant with no source is shared depends on its being main, which can take one more pass.
  const all = [base, sheet, clone];
  fc.pre(
    all.every(({ main }) => main.settings.outputSource) ||
      all.every(({ variants }) => variants.length === 1),
  );
  return { base, sheet, disk: new Draft(sharedContent(clone.content)) };
}

type Sides = ReturnType<typeof diverged>;

function pass({ base, disk, sheet }: Sides, options?: ReconcileOptions) {
  const merged = reconcile(base, disk, sheet, options);
  for (const [draft, assignments] of [
    [base, merged.toBase],
    [disk, merged.toDisk],
    [sheet, merged.toSheet],
  ] as const) {
    // Applying gives each back with the value that it really replaced.
    const applied = draft.apply(assignments);
    expect(applied).toEqual(assignments);
    if (draft === sheet) atOnce(withFollowing(sheet, applied));
  }
  return merged;
}

function settle(sides: Sides, options?: ReconcileOptions) {
  pass(sides, options);
  const second = pass(sides);
  expect([second.toSheet, second.toDisk]).toEqual([[], []]);
  const third = pass(sides);
  expect([third.toSheet, third.toDisk, third.toBase]).toEqual([[], [], []]);
  expect(third.conflicts.map(({ label }) => label)).toEqual(
    second.conflicts.map(({ label }) => label),
  );
  for (const { columns, criteria, settings } of [sides.sheet, sides.disk]) {
    for (const items of [
      columns,
      criteria.map(({ config }) => config),
      questionsOf(settings),
      Object.values(settings.variants ?? {}),
    ])
      expect(new Set(items.map(({ name }) => name)).size).toBe(items.length);
  }
  return second.conflicts;
}

/** What a folder with this draft would say. */
function held(draft: Draft) {
  const setup = sharedSetup(draft);
  const holders = holdersIn(new Draft({ ...setup, cases: [] }));
  return {
    ...setup,
    columns: Object.fromEntries(setup.columns.map(({ id, name }) => [id, name])),
    cases: draft.cases
      .filter((each) => !isBlankRow(each))
      .map((each) => ({
        id: each.id,
        marks: [!each.holdout, !each.mustPass],
        values: Object.fromEntries(
          slotsOf(each)
            .filter((slot) => isHeldIn(holders, slot))
            .map((slot) => [JSON.stringify(slot), valueOf(each, slot)]),
        ),
      })),
  };
}

const runs = { ...seeded, numRuns: 40 };

test('edits on both sides converge once each conflict has a winner', () => {
  fc.assert(
    fc.property(
      steps,
      steps,
      steps,
      fc.constantFrom('sheet', 'disk'),
      fc.boolean(),
      (earlier, inSheet, onDisk, winner, isFirstLink) => {
        const sides = diverged(earlier, inSheet, onDisk);
        if (isFirstLink) sides.base = emptyDraft();
        settle(sides);
        expect(settle(sides, { choose: () => winner })).toEqual([]);
        expect(held(sides.disk)).toEqual(held(sides.sheet));
        expect(held(sides.base)).toEqual(held(sides.sheet));
      },
    ),
    runs,
  );
});

test('with no winner chosen, neither side loses a cell or an answer that it wrote', () => {
  fc.assert(
    fc.property(steps, steps, steps, (earlier, inSheet, onDisk) => {
      const sides = diverged(earlier, inSheet, onDisk);
      const written = [sides.sheet, sides.disk].flatMap((draft) =>
        draft.cases.flatMap((each) =>
          slotsOf(each)
            .filter((slot) => isHeldIn(holdersIn(draft), slot))
            .map((slot) => ({ draft, slot, value: valueOf(each, slot) }))
            .filter(({ slot, value }) => !isSame(value, sides.base.valueAt(slot))),
        ),
      );
      const deleted = sides.base.caseIds.flatMap((id) =>
        [sides.sheet, sides.disk].filter((each) => !each.case(id)).map((draft) => ({ draft, id })),
      );
      settle(sides);
      for (const { draft, slot, value } of written) {
        const now = draft.valueAt(slot) as typeof value;
        const isReplacedByLater =
          typeof value === 'object' && typeof now === 'object' && now.time! >= value.time!;
        if (!isReplacedByLater) expect(now).toEqual(value);
      }
      for (const { draft, id } of deleted) expect(draft.case(id)).toBeUndefined();
    }),
    runs,
  );
});

test('a folder that is read again, with other ids, has changed nothing', () => {
  fc.assert(
    fc.property(steps, steps, fc.constantFrom('case_id', 'cells'), (earlier, inSheet, ids) => {
      const { base, sheet } = diverged(earlier, inSheet, []);
      const { content, renamed } = align(reread(base.content, ids), ids, base, sheet);
      expect(renaming(sheet, renamed)).toEqual([]);
      expect(held(new Draft(content))).toEqual(held(base));
    }),
    runs,
  );
});
