import { isReasoning, repliesOf, type Part } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import {
  cellOf,
  columnSourceOf,
  type Case,
  type CaseId,
  type Column,
  type ColumnSource,
  type CaseTable,
  type Settings,
} from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import type { Json } from '#core/model/json-text';
import { Fingerprints, repeatedTexts } from '#core/model/lists/repeated-texts';
import { mapped } from '#core/model/lists/list';
import type { Sequence } from '#core/model/lists/sequence';

export type OutputsPlace = Pick<ColumnSource, 'column' | 'reply'>;

/** Of each variant. One whose outputs are in no column has none. */
type Sources = readonly (OutputsPlace | undefined)[];

/** Where the variants of a dataset have their outputs. */
export function outputPlaces(settings: Settings): Sources {
  return [settings, ...Object.values(settings.others ?? {})].map(columnSourceOf);
}

interface ImportedCases {
  readonly columns: readonly Column[];
  readonly cases: Sequence<Case>;
  readonly hasCaseIds: boolean;
  /** The random ids of cases whose `case_id` was blank. */
  readonly madeUpIds?: ReadonlySet<CaseId>;
}

/**
 * Gives a file's cases the same ids on every reading: its `case_id`, else its `id` column if that
 * is unique, else a hash of the cells. The outputs are left out of the hash, so that a case with a new
 * output is still the same case.
 */
export function withStableIds<Imported extends ImportedCases>(
  imported: Imported,
  ...sources: Sources
): Imported {
  const { cases, hasCaseIds, madeUpIds } = imported;
  if (hasCaseIds && !madeUpIds?.size) return imported;
  const columns = identifyingColumns(imported.columns, sources);
  const idColumn = hasCaseIds ? undefined : columnOfIds(cases, columns);
  const idOf = idColumn
    ? (each: Case): CaseId => cellOf(each, idColumn.id)
    : hashedIds(cases, columns, ({ id }) => hasCaseIds && !madeUpIds?.has(id));
  return {
    ...imported,
    cases: mapped(cases, (each, place) => ({ ...each, id: idOf(each, place) })),
  };
}

type Identifying = Column & { readonly holdsReply: boolean };

/** In order of name, so that moving a column changes nothing. What a run fetches is left out. */
function identifyingColumns(columns: readonly Column[], sources: Sources): Identifying[] {
  return columns
    .flatMap((column) => {
      const readers = sources.filter((source) => source?.column === column.id);
      const isInput = readers.every((source) => source?.reply) && !column.retrieval?.dynamic;
      return isInput ? { ...column, holdsReply: readers.length > 0 } : [];
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** What the last reply answers, as text to compare. Ids are made from it, so it must not change. */
export function beforeLastReply(cell: string): string {
  const conversation = conversationIn(cell);
  if (!conversation) return cell;
  const turns = conversation.turns.slice(0, repliesOf(conversation).at(-1)?.start);
  const contentOf = (part: Part): Json => {
    if (part.kind === 'call') return [part.name, part.arguments];
    return part.kind === 'other' ? part.value : part.text;
  };
  return JSON.stringify(
    turns.map(({ role, parts }) => [role, parts.filter((it) => !isReasoning(it)).map(contentOf)]),
  );
}

/** Name, text, name, text… Empty cells are left out, so that adding a column changes nothing. */
function namedCells(testCase: Case, columns: readonly Identifying[]): string[] {
  const parts: string[] = [];
  for (const { id, name, holdsReply } of columns) {
    const text = cellOf(testCase, id);
    if (text !== '') parts.push(name, holdsReply ? beforeLastReply(text) : text);
  }
  return parts;
}

function columnOfIds(cases: Sequence<Case>, columns: readonly Column[]): Column | undefined {
  const column = columns.find(({ name }) => name === 'id');
  if (!column) return undefined;
  let hasGap = false as boolean;
  const repeated = repeatedTexts(cases, (each) => {
    const id = cellOf(each, column.id);
    hasGap ||= id === '';
    return id || undefined;
  });
  return hasGap || repeated.size > 0 ? undefined : column;
}

/** Numbers duplicates, and passes over the ids that the file gave to other cases. */
function hashedIds(
  cases: Sequence<Case>,
  columns: readonly Identifying[],
  keepsId: (testCase: Case) => boolean,
): (testCase: Case, place: number) => CaseId {
  const kept = -1;
  const hashes = new Float64Array(cases.length);
  let count = 0;
  for (const each of cases)
    hashes[count++] = keepsId(each) ? kept : fingerprint(...namedCells(each, columns));
  const known = new Fingerprints(hashes);
  const taken = new Set<CaseId>();
  for (const each of hashes.includes(kept) ? cases : [])
    if (keepsId(each) && known.slotOf(hashInId(each.id)) !== -1) taken.add(each.id);

  const numbered = (hash: number, times: number): CaseId =>
    times > 1 ? `${idForHash(hash)}-${times}` : idForHash(hash);
  const timesSeen = new Uint32Array(cases.length);
  const numbers = new Uint32Array(cases.length);
  hashes.forEach((hash, place) => {
    if (hash === kept) return;
    const slot = known.slotOf(hash);
    let times = (timesSeen[slot] as number) + 1;
    while (taken.size > 0 && taken.has(numbered(hash, times))) times++;
    numbers[place] = timesSeen[slot] = times;
  });
  return ({ id }, place) => {
    const hash = hashes[place] as number;
    return hash === kept ? id : numbered(hash, numbers[place] as number);
  };
}

/** In two halves, because printing a number past 32 bits in another base is slow. */
function idForHash(hash: number): CaseId {
  const digits = (half: number, count: number): string => half.toString(32).padStart(count, '0');
  return `c${digits((hash / 2 ** 30) | 0, 5)}${digits(hash & (2 ** 30 - 1), 6)}`;
}

/** The hash that an id was made from, if it was made from one. */
function hashInId(id: CaseId): number {
  return parseInt(id.slice(1, 6), 32) * 2 ** 30 + parseInt(id.slice(6, 12), 32);
}

/**
 * The text whose SHA-256 names a set of cases, a line for each: id, split, must-pass and cells.
 * Outputs and ratings are no part of it. Each platform feeds the lines to its own fastest hash.
 * Reports store that hash, so this layout must never change.
 */
export function* linesToHash(
  { columns, cases }: CaseTable,
  ...sources: Sources
): Generator<string> {
  const covered = identifyingColumns(columns, sources);
  for (const testCase of cases) {
    const { id, holdout = false, mustPass = false } = testCase;
    yield `${JSON.stringify([id, holdout, mustPass, namedCells(testCase, covered)])}\n`;
  }
}
