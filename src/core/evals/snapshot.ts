import { caseFieldsWhere, pickFields } from '#core/model/case-fields';
import type { Case, Column, CaseTable } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import { ordersBetween } from '#core/model/lists/order';

export interface Snapshot {
  readonly datasetId: string;
  /** The SHA-256 of its columns and of its pages' hashes. */
  readonly hash: string;
  readonly createdAt: number;
  readonly caseCount: number;
  readonly columns: readonly Column[];
  readonly pages: readonly string[];
  /** When restoring another snapshot last replaced these cases. It then stays, with or without a run. */
  readonly keptAt?: number;
  /** Pages of the cases that such a restore deleted, whole, where they had outputs or ratings. Oldest first. */
  readonly ratedPages?: readonly string[];
}

export interface SnapshotPage {
  readonly datasetId: string;
  readonly hash: string;
  /** A JSON list of cases. In a snapshot's `pages` they have no order, outputs or ratings. */
  readonly text: string;
}

const meanPageCases = 256;
const mostPageCharacters = 4_000_000;

export async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

const snapshotFields = caseFieldsWhere(({ inSnapshot }) => inSnapshot);

function canonicalCase(testCase: Case, columnIds: readonly string[]): string {
  const cells = Object.fromEntries(columnIds.map((column) => [column, testCase.cells[column]]));
  return JSON.stringify(Object.assign(pickFields(testCase, snapshotFields), { cells }));
}

/** A page ends after certain ids, not at a count, so an inserted case changes one page only. */
function* pageTexts(cases: readonly Case[], lineOf: (testCase: Case) => string): Generator<string> {
  let lines: string[] = [];
  let characters = 0;
  for (const testCase of cases) {
    const line = lineOf(testCase);
    lines.push(line);
    characters += line.length;
    const endsPage = Math.floor(fingerprint(testCase.id) / 2 ** 32) % meanPageCases === 0;
    if (!endsPage && characters < mostPageCharacters) continue;
    yield `[${lines.join(',')}]`;
    [lines, characters] = [[], 0];
  }
  if (lines.length > 0) yield `[${lines.join(',')}]`;
}

export async function pagesOf(
  datasetId: string,
  cases: readonly Case[],
  lineOf: (testCase: Case) => string = JSON.stringify,
): Promise<SnapshotPage[]> {
  const pages: SnapshotPage[] = [];
  for (const text of pageTexts(cases, lineOf))
    pages.push({ datasetId, hash: await sha256(text), text });
  return pages;
}

/** How columns are laid out is no part of it, and neither is what a dynamic column last fetched. */
export async function takeSnapshot(
  datasetId: string,
  { columns, cases }: CaseTable,
): Promise<{ snapshot: Snapshot; pages: SnapshotPage[] }> {
  const byId = columns.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const stored = byId.filter(({ retrieval }) => !retrieval?.dynamic).map(({ id }) => id);
  const pages = await pagesOf(datasetId, cases, (each) => canonicalCase(each, stored));
  const hashes = pages.map(({ hash }) => hash);
  const definitions = byId.map(({ id, name, json, retrieval }) => ({ id, name, json, retrieval }));
  const hash = await sha256(JSON.stringify([definitions, hashes]));
  const [createdAt, caseCount] = [Date.now(), cases.length];
  return { snapshot: { datasetId, hash, createdAt, caseCount, columns, pages: hashes }, pages };
}

export function casesIn(pages: readonly SnapshotPage[]): Case[] {
  const cases = pages.flatMap(({ text }) => JSON.parse(text) as Omit<Case, 'order'>[]);
  const orders = ordersBetween(undefined, undefined, cases.length);
  return cases.map((each, index) => ({ ...each, order: orders[index] as string }));
}
