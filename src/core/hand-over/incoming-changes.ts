import { setupText } from '#core/merge/conflict-texts';
import type { Assignment, SettingField } from '#core/model/change';
import { comparable } from '#core/model/conversation/as-text';
import { gistOf } from '#core/model/conversation/preview';
import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { hasVariants, variantWith } from '#core/model/variants';

const headings = [
  'Cases deleted',
  'Cases edited',
  'Cases added',
  'Cases moved',
  'Ratings and answers',
  'Columns',
  'Criteria',
  'Variants',
  'Questions',
  'Settings',
] as const;

/** One line of a preview. */
interface IncomingChange {
  readonly title: string;
  readonly before?: string;
  readonly after?: string;
}

export interface ChangeGroup {
  readonly heading: (typeof headings)[number];
  /** Of cases, or else of changes. */
  readonly count: number;
  readonly changes: readonly IncomingChange[];
  /** There are too many to list. */
  readonly isCut: boolean;
}

const listed = 200;

const settingTitles: Partial<Record<SettingField, string>> = {
  outputSource: 'source of outputs',
  timeoutSeconds: 'timeout',
  mainVariant: 'main variant',
};

const verbOf = ({ before, after }: Assignment): string =>
  before === undefined ? 'added' : after === undefined ? 'deleted' : 'changed';

const caseTitle = ({ cells }: Case): string =>
  Object.values(cells)
    .slice(0, 3)
    .map((text) => gistOf(text).slice(0, 80))
    .join(' · ');

/** The assignments that make `after` of the sheet, in the user's terms. */
export function describeChanges(
  sheet: Draft,
  after: Draft,
  assignments: readonly Assignment[],
): ChangeGroup[] {
  const groups = headings.map((heading) => ({
    heading,
    subjects: new Set<unknown>(),
    changes: [] as IncomingChange[],
    isCut: false,
  }));
  function add(
    heading: ChangeGroup['heading'],
    subject: unknown,
    line: () => IncomingChange,
  ): void {
    const group = groups[headings.indexOf(heading)] as (typeof groups)[number];
    group.subjects.add(subject);
    if (group.changes.length < listed) group.changes.push(line());
    else group.isCut = true;
  }
  const named = (id: CaseId): string => caseTitle((sheet.case(id) ?? after.case(id)) as Case);
  const sidesOf = (each: { before?: unknown; after?: unknown }): Omit<IncomingChange, 'title'> => {
    const texts = [setupText(each.before, sheet), setupText(each.after, after)];
    const [old, now] = comparable(texts[0] ?? '', texts[1] ?? '');
    return { before: old, after: now };
  };
  const variantName = (id?: string): string =>
    (variantWith(after.settings, id) ?? variantWith(sheet.settings, id))?.name ?? '';

  for (const each of assignments) {
    const edited = (id: CaseId, what: string): void =>
      add('Cases edited', id, () => ({ title: `${what} of ${named(id)}`, ...sidesOf(each) }));
    switch (each.to) {
      case 'case':
        add(each.after ? 'Cases added' : 'Cases deleted', each.id, () => ({
          title: named(each.id),
        }));
        break;
      case 'cell': {
        // The cells of a deleted column go with it.
        const column = after.columnTitle(each.column);
        if (column !== undefined) edited(each.id, column);
        break;
      }
      case 'caseField':
        if (each.field === 'order') add('Cases moved', each.id, () => ({ title: named(each.id) }));
        if (each.field === 'holdout') edited(each.id, 'Holdout');
        if (each.field === 'mustPass') edited(each.id, 'Must pass');
        break;
      case 'rating':
      case 'answer': {
        const who = (each.after ?? each.before)?.raterName ?? each.rater;
        const [before, now] = [each.before, each.after].map((it) =>
          [it?.value, it?.feedback].filter((part) => part !== undefined).join(': '),
        );
        const title = (): string => `${who} on ${named(each.id)}`;
        add('Ratings and answers', each, () => ({ title: title(), before, after: now }));
        break;
      }
      case 'column':
      case 'columnField': {
        const column = after.column(each.id) ?? sheet.column(each.id);
        const title = `${column ? titleOf(column) : ''}: ${each.to === 'column' ? verbOf(each) : each.field}`;
        if (each.to === 'column') add('Columns', each.id, () => ({ title }));
        else if (each.field !== 'formerNames')
          add('Columns', each.id, () => ({ title, ...sidesOf(each) }));
        break;
      }
      case 'criterion':
      case 'criterionField': {
        const [old, now] = [sheet, after].map((draft) => draft.criterion(each.id)?.config);
        const title = (now ?? old)?.name ?? '';
        const sides = sidesOf({ before: old, after: now });
        if (each.to === 'criterion' || each.field === 'config')
          add('Criteria', each.id, () => ({ title: `${title}: ${verbOf(each)}`, ...sides }));
        else if (each.field === 'order')
          add('Criteria', each.id, () => ({ title: `${title}: moved` }));
        break;
      }
      case 'variant':
      case 'question': {
        const title = `${(each.after ?? each.before)?.name ?? ''}: ${verbOf(each)}`;
        add(each.to === 'variant' ? 'Variants' : 'Questions', each.id, () => ({ title }));
        break;
      }
      case 'setting': {
        const what = settingTitles[each.field] ?? each.field;
        const isOwn = each.variant && hasVariants(after.settings);
        const title = `The ${what}${isOwn ? ` of “${variantName(each.variant)}”` : ''}`;
        const sides =
          each.field === 'mainVariant'
            ? { before: variantName(sheet.main.variant), after: variantName(after.main.variant) }
            : sidesOf(each);
        add('Settings', each, () => ({ title, ...sides }));
      }
    }
  }
  return groups.flatMap(({ subjects: { size }, ...group }) =>
    size > 0 ? { ...group, count: size } : [],
  );
}
