import {
  holdsOutputs,
  type Case,
  type CaseId,
  type ColumnId,
  type DatasetContent,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { outputPlaces, withStableIds } from '#core/suite/case-identity';
import { longestRun } from './align-order';
import { likenessAmong, type Likeness } from './likeness';
import type { IdKind } from './sides';

const leastLikeness = 0.5;
/** So alike that no other neighbour is looked at. */
const plainLikeness = 0.9;
const neighbours = 16;
/** After so many rows in a row with no match, the rest of a stretch is taken to be new too. */
const mostMisses = 64;

/** The unmatched rows of the file, and of a draft, that lie between the same two matches. */
interface Gap {
  readonly rows: readonly Case[];
  readonly known: readonly Case[];
}

type KeyOf = (testCase: Case) => string;

function keyOver(columns: readonly ColumnId[]): KeyOf {
  const [only = ''] = columns;
  if (columns.length === 1) return ({ cells }) => cells[only] ?? '';
  return ({ cells }) =>
    columns.some((id) => cells[id]) ? columns.map((id) => cells[id]).join('\0') : '';
}

function grouped(cases: readonly Case[], keyOf: KeyOf): Map<string, Case[]> {
  const groups = new Map<string, Case[]>();
  for (const each of cases) {
    const key = keyOf(each);
    if (key !== '' && !groups.get(key)?.push(each)) groups.set(key, [each]);
  }
  return groups;
}

class CaseMatcher {
  readonly matches = new Map<Case, CaseId>();
  private readonly taken = new Set<CaseId>();

  constructor(private readonly read: DatasetContent) {}

  get isDone(): boolean {
    return this.matches.size === this.read.cases.length;
  }

  pair(row: Case, id: CaseId): void {
    this.matches.set(row, id);
    this.taken.add(id);
  }

  left(draft: Draft): Gap {
    return {
      rows: this.read.cases.filter((row) => !this.matches.has(row)),
      known: draft.cases.filter(({ id }) => !this.taken.has(id)),
    };
  }

  /** Those that hold cells in both. */
  columnsIn(draft: Draft): ColumnId[] {
    return this.read.columns
      .filter(
        ({ id, retrieval }) =>
          !retrieval?.dynamic && draft.column(id) && !draft.column(id)?.retrieval?.dynamic,
      )
      .map(({ id }) => id);
  }

  /** Rows that repeat are told apart by where they stand among those that do not. */
  byCells(draft: Draft, columns: readonly ColumnId[]): void {
    if (this.isDone || columns.length === 0) return;
    const keyOf = keyOver(columns);
    if (!this.byKey(this.left(draft), keyOf, true)) return;
    for (const gap of this.gaps(draft)) this.byKey(gap, keyOf);
    this.byKey(this.left(draft), keyOf);
  }

  byLikeness(draft: Draft, mayDiffer: (row: Case) => boolean): void {
    const gaps = this.isDone ? [] : this.gaps(draft);
    if (gaps.length === 0) return;
    const likeness = likenessAmong(draft.cases, this.columnsIn(draft));
    for (const gap of gaps) {
      const rows = gap.rows.filter(mayDiffer);
      this.walk({ rows, known: gap.known }, likeness);
      const rest = rows.filter((row) => !this.matches.has(row)).reverse();
      this.walk(
        { rows: rest, known: gap.known.filter(({ id }) => !this.taken.has(id)).reverse() },
        likeness,
      );
    }
  }

  /** Says whether it passed over repeats. */
  private byKey({ rows, known }: Gap, keyOf: KeyOf, skipsRepeats = false): boolean {
    if (known.length === 0) return false;
    const candidates = grouped(known, keyOf);
    let hasSkipped = false;
    for (const [key, alike] of grouped(rows, keyOf)) {
      const others = candidates.get(key);
      if (!others) continue;
      if (skipsRepeats && alike.length + others.length > 2) hasSkipped = true;
      else others.slice(0, alike.length).forEach(({ id }, at) => this.pair(alike[at] as Case, id));
    }
    return hasSkipped;
  }

  private gaps(draft: Draft): Gap[] {
    const { cases } = this.read;
    const places = new Map(draft.caseIds.map((id, at) => [id, at]));
    const matched = cases.flatMap((row, at) => {
      const place = places.get(this.matches.get(row) ?? '');
      return place === undefined ? [] : { at, place };
    });
    const anchors = longestRun(matched, (a, b) => a.place < b.place);
    const gaps: Gap[] = [];
    let previous = { at: -1, place: -1 };
    for (const next of anchors.concat({ at: cases.length, place: draft.caseCount })) {
      if (next.at > previous.at + 1 && next.place > previous.place + 1) {
        gaps.push({
          rows: cases.slice(previous.at + 1, next.at).filter((row) => !this.matches.has(row)),
          known: draft.cases
            .slice(previous.place + 1, next.place)
            .filter(({ id }) => !this.taken.has(id)),
        });
      }
      previous = next;
    }
    return gaps.filter(({ rows, known }) => rows.length > 0 && known.length > 0);
  }

  /** Pairs each row with one of the next few that are left. */
  private walk({ rows, known }: Gap, likeness: Likeness): void {
    let [next, misses] = [0, 0];
    for (const [at, row] of rows.entries()) {
      const candidates = known.slice(next, next + neighbours);
      const found = likestTo(row, candidates, rows.slice(at + 1, at + neighbours), likeness);
      if (found) {
        this.pair(row, found.id);
        [next, misses] = [next + candidates.indexOf(found) + 1, 0];
      } else if (++misses === mostMisses) return;
    }
  }
}

/** None, if one of the row's rivals is liker to it. */
function likestTo(
  row: Case,
  candidates: readonly Case[],
  rivals: readonly Case[],
  likeness: Likeness,
): Case | undefined {
  const sharesCells = (a: Case, b: Case): boolean => likeness(a, b, 'cells') >= leastLikeness;
  const [only, second] = candidates.filter((each) => sharesCells(row, each));
  if (only && !second && !rivals.some((each) => sharesCells(each, only))) return only;

  let best: { candidate: Case; score: number } | undefined;
  for (const candidate of candidates) {
    const score = likeness(row, candidate, 'text');
    if (score >= plainLikeness) return candidate;
    if (score >= leastLikeness && score > (best?.score ?? 0)) best = { candidate, score };
  }
  if (!best) return undefined;
  const { candidate, score } = best;
  return rivals.some((each) => likeness(each, candidate, 'text') > score) ? undefined : candidate;
}

/** The rows whose `case_id` is blank, so that they go by a hash of their cells. */
function withoutOwnIds({ settings, columns }: DatasetContent, rows: readonly Case[]): Set<Case> {
  const madeUpIds = new Set(rows.map(({ id }) => id));
  const hashed = withStableIds(
    { columns, cases: rows, hasCaseIds: true, madeUpIds },
    ...outputPlaces(settings),
  );
  return new Set(rows.filter(({ id }, at) => id === hashed.cases[at]?.id));
}

/** The id in the base or the sheet of each of a file's cases that is there. Its columns have theirs. */
export function matchCases(
  read: DatasetContent,
  ids: IdKind,
  base: Draft,
  sheet: Draft,
): Map<Case, CaseId> {
  const matcher = new CaseMatcher(read);
  const idColumn = ids === 'id' ? read.columns.find(({ name }) => name === 'id')?.id : undefined;
  if (ids === 'case_id') {
    for (const row of read.cases)
      if (base.case(row.id) ?? sheet.case(row.id)) matcher.pair(row, row.id);
  } else if (idColumn) {
    for (const draft of [base, sheet]) matcher.byCells(draft, [idColumn]);
  }
  const hasKnownIds = matcher.matches.size > 0;
  const inputsIn = (draft: Draft): ColumnId[] =>
    matcher.columnsIn(draft).filter((id) => !holdsOutputs(read.settings, id));

  for (const draft of [base, sheet]) matcher.byCells(draft, matcher.columnsIn(draft));
  const ancestor = base.columns.length > 0 ? base : sheet;
  if (matcher.isDone) return matcher.matches;
  if (hasKnownIds) {
    // Another id and other cells make another case, however alike.
    if (idColumn)
      matcher.byCells(
        ancestor,
        matcher.columnsIn(ancestor).filter((id) => id !== idColumn),
      );
    else {
      const unnamed = withoutOwnIds(read, matcher.left(ancestor).rows);
      if (unnamed.size > 0) matcher.byLikeness(ancestor, (row) => unnamed.has(row));
    }
    return matcher.matches;
  }
  // A case with a new output is still the same case, as it is for `goldsheet eval`.
  for (const draft of [base, sheet]) matcher.byCells(draft, inputsIn(draft));
  matcher.byLikeness(ancestor, () => true);
  return matcher.matches;
}
