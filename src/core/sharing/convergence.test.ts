import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import {
  startingDraft,
  take,
  tone,
  variantStep,
  type Step,
} from '#core/commands/testing/random-commands';
import { ungraded } from '#core/formats/export-source';
import { write } from '#core/formats/testing/files';
import type { Change } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { firstVariant, variantAssigned, variantsOf, variantWith } from '#core/model/variants';
import { holdsValues } from './losses/bring-back';
import { commonExport } from './common-export';
import type { Role } from './documents';
import { differences, inVariant, storedForm, type Fields, type Kind } from './format/fields';
import { objectionToEdit } from './permissions';
import { itemsIn, listedKinds } from './reading/read-content';
import { Team, type Browser } from './testing/team';
import { itemsTouched } from './format/write-change';

const actions = [
  'edit',
  'edit',
  'edit',
  'edit',
  'cross',
  'link',
  'deliver',
  'deliver',
  'read',
  'crash',
];
const events = fc.array(
  fc.record({
    who: fc.nat(2),
    action: fc.constantFrom(...actions),
    step: variantStep,
    pick: fc.nat(999),
  }),
  { maxLength: 70, size: 'max' },
);
const seeded = { seed: 17, numRuns: 60 };

const { random } = Math;
vi.setSystemTime(1000);
afterAll(() => {
  Math.random = random;
  vi.useRealTimers();
});

function newTeam(third: Role): Team {
  // Ids decide ties, so they are drawn from a seed too.
  let state = 1;
  Math.random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const draft = startingDraft();
  draft.apply([{ to: 'question', id: tone.id, after: tone }]);
  return new Team(draft.content, ['owner', 'editor', third]);
}

/** The shared values, each under its kind, id and path. */
function valuesOf(kind: Kind, id: string, item?: Fields): [string, unknown][] {
  return differences(kind, undefined, item).map(({ path, after }) => [
    JSON.stringify([kind, id, ...path]),
    after,
  ]);
}

function shown(draft: Draft): Map<string, unknown> {
  const items = [
    ['settings', '', draft.settings] as const,
    ...listedKinds.flatMap((kind) => itemsIn(draft, kind).map((it) => [kind, it.id, it] as const)),
    ...variantsOf(draft.settings).map((it) => ['variant', it.id, it] as const),
    ...draft.cases.map((it) => ['case', it.id, it] as const),
  ];
  const all = items.flatMap(([kind, id, item]) => valuesOf(kind, id, storedForm(kind, item)));
  // A tab's edit can cross the deletion of its variant, and then stays out of sight.
  return new Map(
    all.filter(([key]) => {
      const [kind, , ...path] = JSON.parse(key);
      const { variant = firstVariant, rest } = inVariant(path);
      const to = kind === 'case' ? 'caseField' : `${kind}`.replace('settings', 'setting');
      const isOfVariant = variantAssigned({ to, field: rest[0] } as never);
      return !isOfVariant || variantWith(draft.settings, variant);
    }),
  );
}

function exported({ draft, member }: Browser, { members }: Team): string {
  const own = { ...ungraded([], []), ...draft.main.content, viewer: member.rater };
  const source = commonExport(own, members);
  const mapping = { input: source.columns[0]?.name };
  const formats = mapping.input ? ['jsonl', 'csv', 'golden'] : ['jsonl', 'csv'];
  return formats.map((format) => write(format, source, mapping)).join('');
}

/** Makes the step as this member, with a text that no other step has, unless the sheet would refuse. */
function edit(team: Team, browser: Browser, step: Step): Change | undefined {
  const { member, draft, history } = browser;
  const isAnswer = /Rating|Feedback|answerCases/.test(step.name);
  if (member.role === 'rater' && !isAnswer && !/do$/.test(step.name)) return undefined;
  const text = step.text && `${step.text}${++team.clock}`;
  const change = take(draft, history, { ...step, text, rater: member.rater });
  browser.record(change);
  return change && !objectionToEdit(change.assignments, member, team.members) ? change : undefined;
}

test.each(['editor', 'rater'] as const)(
  'two editors and one %s end the same, and every edit survives or is reported',
  (third) => {
    const skews = fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 3, maxLength: 3 });
    const property = fc.property(events, skews, fc.boolean(), (list, given, isSliced) => {
      const team = newTeam(third);
      team.skews = given;
      if (isSliced) team.slice = 2;
      const written: { key: string; value: unknown; at: number }[] = [];
      const replaced: typeof written = [];
      list.forEach(({ who, action, step, pick }, at) => {
        const browser = team.browsers[who]!;
        const act = () => {
          const { assignments = [] } = edit(team, browser, step) ?? {};
          const isClearing = assignments.some(({ to, after }) => !after && holdsValues(to));
          for (const { kind, id, before, after } of itemsTouched(
            assignments,
            browser.draft.settings,
          )) {
            for (const { path, ...sides } of differences(kind, before, after)) {
              const key = JSON.stringify([kind, id, ...path]);
              // An edit that ends at what the deleter of its item, column or variant saw is none.
              replaced.push({ key, value: sides.before, at: after && !isClearing ? at : Infinity });
              // The rest is copied from these, or is numbered where two are alike.
              const isTyped = /^(cells|description|expected)$/.test(
                path[kind === 'criterion' ? 1 : 0] ?? '',
              );
              const isOwn = path.at(-1) === browser.member.rater;
              const isRestored = !before && /do$/.test(step.name);
              if ((isTyped || isOwn) && sides.after !== undefined && !isRestored)
                written.push({ key, value: sides.after, at });
            }
          }
        };
        if (action === 'edit') act();
        else if (action === 'cross') browser.link(act);
        else if (action === 'link') browser.link();
        else if (action === 'read') browser.readJournal();
        else if (action === 'crash') {
          browser.send();
          browser.reload();
        } else {
          // Some of what was ever sent, backwards.
          for (const each of team.browsers) if (pick % 2) each.send();
          browser.take(team.sent.filter((_, index) => (index + pick) % 7 >= pick % 3).reverse());
          browser.link();
          if (pick % 5) browser.readJournal();
        }
      });
      team.settle();

      const joiner = team.joiner();
      const values = shown(joiner.draft);
      const keysOf = ({ shared }: Browser) => shared.losses.map((it) => it.cause + it.key).sort();
      for (const each of team.browsers) {
        expect(shown(each.draft)).toEqual(values);
        expect(exported(each, team)).toBe(exported(joiner, team));
        expect(keysOf(each)).toEqual(keysOf(joiner));
      }
      const reported = joiner.shared.losses.flatMap(({ kind, id, path, value }) =>
        path.length > 0
          ? [[JSON.stringify([kind, id, ...path]), value]]
          : valuesOf(kind, id, value as Fields),
      );
      const vanished = written.filter(
        ({ key, value, at }) =>
          !isSame(values.get(key), value) &&
          !reported.some((it) => it[0] === key && isSame(it[1], value)) &&
          !replaced.some((it) => it.at > at && it.key === key && isSame(it.value, value)),
      );
      expect(vanished).toEqual([]);
    });
    fc.assert(property, seeded);
  },
);

test('members who take turns get each edit as it was made, and are told of no loss', () => {
  const property = fc.property(events, (list) => {
    const team = newTeam('editor');
    for (const { who, step } of list.slice(0, 15)) {
      const browser = team.browsers[who]!;
      edit(team, browser, step);
      const meant = shown(browser.draft);
      team.settle();
      for (const { draft, shared } of team.browsers) {
        expect(shown(draft)).toEqual(meant);
        expect([shared.losses, shared.skipped]).toEqual([[], []]);
      }
    }
  });
  fc.assert(property, { ...seeded, numRuns: seeded.numRuns / 4 });
});
