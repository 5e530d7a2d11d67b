import { appendCases } from '#core/commands/incoming/append';
import { checkCaseCount, type CasesAdded, type NewCase } from '#core/commands/cases';
import { matchColumns } from '#core/commands/incoming/match-columns';
import type { Assignment } from '#core/model/change';
import { isSameOutput } from '#core/model/conversation/reply';
import {
  cellOf,
  type Case,
  type Column,
  type DatasetContent,
  type Settings,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { followedColumn } from '#core/model/edits/following';
import { newId } from '#core/model/ids';
import { titleOf } from '#core/model/names';
import { ordersBetween } from '#core/model/lists/order';
import { outputFromColumn } from '#core/model/outputs';
import { Problem } from '#core/model/problem';
import { atOnce } from '#core/model/lists/steps';
import {
  caseIn,
  firstVariant,
  foldedName,
  ownVariant,
  settingsIn,
  variantsOf,
} from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import type { Parcel } from './parcel';

interface CasesReceived extends CasesAdded {
  /** How many were there already. */
  readonly skipped: number;
  readonly newColumns: readonly string[];
}

/** Which case or turn it was made from. */
function sourceOf({ provenance }: NewCase): string | undefined {
  if (provenance?.source !== 'sent') return undefined;
  return `${provenance.datasetId} ${provenance.reply ?? ''} ${provenance.case}`;
}

/**
 * A turn is known by its text, whichever log it came from. Only a copy that was edited since is
 * known by its source, since editing the source gives its replies other numbers.
 */
function refuseKnownTurn(draft: Draft, { columns, cases: [made], cutIn }: Parcel): void {
  const [, column] =
    [...matchColumns(draft.columns, columns)].find(([{ id }]) => id === cutIn) ?? [];
  if (!made || !cutIn || !column) return;
  const place = draft.cases.findIndex(
    (each) =>
      cellOf(each, column.id) === made.cells[cutIn] ||
      (each.edited && sourceOf(each) === sourceOf(made)),
  );
  if (place < 0) return;
  throw new Problem(
    `This turn is in “${draft.settings.name}” already, as case ${formatCount(place + 1)}.`,
  );
}

function placed(cases: readonly NewCase[]): Case[] {
  const orders = ordersBetween(undefined, undefined, cases.length);
  return cases.map((each, index) => ({ ...each, id: newId(), order: orders[index] as string }));
}

/** A parcel is projected on the variant that it was sent from. */
function asStored(
  settings: Settings,
  cases: readonly NewCase[],
): Pick<DatasetContent, 'settings' | 'cases'> {
  return {
    settings: settingsIn(settings, firstVariant),
    cases: placed(cases).map((each) => caseIn(each, firstVariant, settings.variant)),
  };
}

/** Cases with several outputs, or answers, arrive as a file's do, with their variants and questions. */
function append(
  draft: Draft,
  { settings }: Parcel,
  columns: Column[],
  cases: readonly NewCase[],
): CasesAdded {
  if (cases.some((each) => each.others ?? each.outputAnswers ?? each.caseAnswers))
    return atOnce(appendCases(draft, { columns, ...asStored(settings, cases) }));
  const from = settings.variants && foldedName(ownVariant(settings)?.name ?? '');
  const namesake = variantsOf(draft.settings).find(({ name }) => foldedName(name) === from);
  return draft.editIn(namesake?.id ?? draft.main.variant, (own) =>
    atOnce(appendCases(own, { columns, cases: placed(cases.map(({ variant, ...rest }) => rest)) })),
  );
}

/** Where outputs follow a column, one that differs from its cell would be replaced on arriving. */
function keepingOutput(stored: Case, draft: Draft): Case {
  const source = followedColumn(draft);
  if (!source) return stored;
  const testCase = caseIn(stored, draft.variant);
  const { output, cells } = testCase;
  if (!output || output.origin || isSameOutput(output, outputFromColumn(testCase, source)))
    return stored;
  const fitsCell = !source.reply && !source.jsonPath && !output.toolCalls && output.text !== '';
  return fitsCell && !cellOf(testCase, source.column)
    ? { ...stored, cells: { ...cells, [source.column]: output.text } }
    : caseIn({ ...testCase, outputOutdated: true }, firstVariant);
}

/** The cases that were not sent here before. It refuses if that is none, or too many. */
export function unsentCases(draft: Draft, parcel: Parcel): NewCase[] {
  refuseKnownTurn(draft, parcel);
  const known = new Set(parcel.cutIn ? [] : draft.cases.flatMap((each) => sourceOf(each) ?? []));
  const fresh = parcel.cases.filter((each) => known.size === 0 || !known.has(sourceOf(each) ?? ''));
  if (fresh.length === 0) {
    const subject = parcel.cases.length === 1 ? 'This case was' : 'All of these cases were';
    throw new Problem(`${subject} sent to “${draft.settings.name}” before.`);
  }
  checkCaseCount(draft.caseCount + fresh.length);
  return fresh;
}

/** Appends the parcel's new cases, or some of them, to a dataset as it is stored. */
export function receiveCases(
  draft: Draft,
  parcel: Parcel,
  fresh = unsentCases(draft, parcel),
): CasesReceived {
  // An empty column is not added, and one that is added holds text, however that was got.
  const columns = parcel.columns
    .filter(({ id }) => fresh.some(({ cells }) => cells[id] !== undefined))
    .map(({ retrieval, formerNames, pinned, ...column }) => column);
  const appended = append(draft, parcel, columns, fresh);
  const { variants } = draft;
  const assignments = appended.assignments.map((each): Assignment => {
    if (each.to !== 'case' || !each.after) return each;
    return { ...each, after: variants.reduce(keepingOutput, each.after) };
  });
  return {
    label: `receive ${counted(fresh.length, 'case')}`,
    assignments,
    ids: appended.ids,
    skipped: parcel.cases.length - fresh.length,
    newColumns: assignments.flatMap((each) => {
      if (each.to === 'column' && each.after) return titleOf(each.after);
      const isNew = each.to === 'question' || (each.to === 'variant' && each.id !== firstVariant);
      return isNew && each.after ? each.after.name : [];
    }),
  };
}

/** A dataset of these cases, ready to run. The gate's limits were set for other cases, and stay. */
export function datasetFrom(parcel: Parcel, name: string): DatasetContent {
  const { cases, settings: all } = asStored(parcel.settings, parcel.cases);
  const { description, reportedSource, gate, ...settings } = all;
  const { columns, criteria } = parcel;
  return { settings: { ...settings, name }, columns, criteria, cases };
}
