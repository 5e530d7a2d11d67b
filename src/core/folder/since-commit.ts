import { align } from '#core/merge/align';
import type { Assignment } from '#core/model/change';
import { cellOf, isBlankRow, type CaseId, type Cells, type ColumnId } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { firstInput } from '#core/report/findings';
import { filesBeside } from './layout';
import { FolderOffline, type FolderServer, type FolderState } from './protocol';
import { readFolder, type FolderFiles } from './read-folder';

type CommitMark = 'new' | 'edited';

/** How a sheet's cases differ from the last commit's. Order, ratings and answers do not count. */
export interface SinceCommit {
  readonly marks: ReadonlyMap<CaseId, CommitMark>;
  readonly deleted: number;
}

type CommittedSuite = Pick<FolderFiles, 'content' | 'ids'>;

/** Nothing outside git, or if the commit has no such suite that can be read. */
export async function readCommitted(
  server: FolderServer,
  suite: string,
  { commit, versions }: FolderState,
): Promise<CommittedSuite | undefined> {
  if (commit === undefined) return undefined;
  const beside = filesBeside(suite);
  const files = new Map<string, Uint8Array>();
  for (const path of Object.keys(versions)) {
    if (path === beside.baseline || path.startsWith(`${beside.answers}/`)) continue;
    const bytes = await server.readCommitted(suite, path, commit);
    if (bytes) files.set(path, bytes);
  }
  if (!files.has(beside.suite)) return undefined;
  const read = (): Promise<CommittedSuite | undefined> =>
    readFolder(suite, files).then(
      ({ content, ids }) => ({ content, ids }),
      (error: unknown) => {
        if (error instanceof Problem && !(error instanceof FolderOffline)) return undefined;
        throw error;
      },
    );
  const asCommitted = await read();
  if (asCommitted) return asCommitted;
  // Only the files that the suite names today are served, so today's suite reads the commit's cases.
  files.set(beside.suite, await server.read(suite, beside.suite, versions[beside.suite] ?? ''));
  return read();
}

const mostListed = 200;
const longestText = 200;

const isOfColumns = (each: Assignment): boolean =>
  each.to === 'column' || (each.to === 'columnField' && ['name', 'retrieval'].includes(each.field));

/** Compares a sheet with a commit, and then follows its edits at the cost of the cases they touch. */
export class CommitComparison {
  private committed!: Draft;
  private columns: readonly ColumnId[] = [];
  private readonly differing = new Map<CaseId, CommitMark | 'deleted'>();
  private summary: SinceCommit | undefined;

  constructor(
    private readonly suite: CommittedSuite,
    private readonly sheet: Draft,
  ) {
    this.compareAll();
  }

  /** The same object until a mark changes. */
  get since(): SinceCommit {
    if (this.summary) return this.summary;
    const marks = new Map<CaseId, CommitMark>();
    for (const [id, mark] of this.differing) if (mark !== 'deleted') marks.set(id, mark);
    return (this.summary = { marks, deleted: this.differing.size - marks.size });
  }

  /** Nothing for a new case. */
  cellsOf(id: CaseId): Cells | undefined {
    return this.committed.case(id)?.cells;
  }

  /** The first of the deleted cases, each as enough of its input to recognise it by. */
  listDeleted(): string[] {
    const { content } = this.committed;
    const cases = content.cases.filter(({ id }) => !this.sheet.case(id)).slice(0, mostListed);
    return cases.map(({ id }) => firstInput({ ...content, cases }, id).slice(0, longestText));
  }

  /** Give it what was applied to the sheet. */
  follow(applied: readonly Assignment[]): void {
    if (applied.some(isOfColumns)) return this.compareAll();
    for (const each of applied)
      if (each.to === 'case' || each.to === 'cell' || each.to === 'caseField')
        this.compare(each.id);
    // A case that git brings back can have another id in the sheet than it had before.
    const mayBeBack = applied.some(
      (each) => each.to === 'case' && this.differing.get(each.id) === 'new',
    );
    if (mayBeBack && this.since.deleted > 0) this.compareAll();
  }

  private compareAll(): void {
    const { suite, sheet } = this;
    const committed = (this.committed = new Draft(
      align(suite.content, suite.ids, sheet, sheet).content,
    ));
    const stored = [...sheet.columns, ...committed.columns].filter(
      ({ retrieval }) => !retrieval?.dynamic,
    );
    this.columns = [...new Set(stored.map(({ id }) => id))];
    this.differing.clear();
    this.summary = undefined;
    for (const id of sheet.caseIds) this.compare(id);
    for (const id of committed.caseIds) if (!sheet.case(id)) this.compare(id);
  }

  private compare(id: CaseId): void {
    const mark = this.markOf(id);
    if (mark === this.differing.get(id)) return;
    if (mark) this.differing.set(id, mark);
    else this.differing.delete(id);
    this.summary = undefined;
  }

  private markOf(id: CaseId): CommitMark | 'deleted' | undefined {
    const [then, now] = [this.committed.case(id), this.sheet.case(id)];
    if (!now) return then && 'deleted';
    if (!then) return isBlankRow(now) ? undefined : 'new';
    const isSame =
      !then.holdout === !now.holdout &&
      !then.mustPass === !now.mustPass &&
      this.columns.every((column) => cellOf(then, column) === cellOf(now, column));
    return isSame ? undefined : 'edited';
  }
}
