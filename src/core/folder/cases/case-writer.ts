import type { IdKind } from '#core/merge/sides';
import type { Assignment } from '#core/model/change';
import { cellOf, type Case, type CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { CasePatch, CaseWriter, ChangedCell } from '../parts';
import type { Splice } from '../protocol';
import { flags, recordOf, type FlagWords } from './case-records';
import { fieldsFor, type FileField } from './file-fields';
import { idColumnLost, type IdColumn } from './id-column';
import { placeCases } from './placement';
import { Revision, type FileState } from './revision';

export class FileWriter implements CaseWriter {
  constructor(
    private state: FileState,
    private readonly words: FlagWords,
    private readonly idColumn: IdColumn,
  ) {}

  patch(after: Draft, given: ReadonlySet<CaseId>, ids: IdKind): CasePatch {
    const { list, format: earlier } = this.state;
    const cases = after.casesWith([...given]);
    const needed = flags.filter(({ field }) => cases.some((each) => each[field]));
    const fields = fieldsFor(
      earlier.fields.filter((field) => !this.isSpent(field, after, given)),
      after.columns,
      needed.map(({ system }) => system),
    );
    const idField = ids === 'id' ? idFieldIn(earlier.fields, fields) : undefined;
    const revision = new Revision(this.state, fields);
    const touched = withNewCells(given, after, earlier.fields, fields);
    const places = placeCases(list, after, touched);
    const { format } = revision;
    const writing = {
      format,
      after,
      words: this.words,
      isInEvery: (field: FileField) => revision.isInEvery(field),
    };
    const idChange = this.idColumn.change(touched);
    const released = [...touched].flatMap((id) => {
      const piece = idField && list.withId(id);
      return (piece && earlier.read(piece.text).get(idField.key)) ?? [];
    });

    const readBack: Assignment[] = [];
    const records = new Map<CaseId, string>();
    const isNew = ({ id }: Case): boolean => !list.withId(id);
    // New cases come last, so that one which repeats an id is the one that gives way.
    for (const testCase of after.casesWith([...touched]).sort((a, b) => +isNew(a) - +isNew(b))) {
      const { id } = testCase;
      const old = revision.recordOf(id) ?? revision.templateNear(places.get(id) ?? 0);
      let record = recordOf(testCase, old, isNew(testCase), writing);
      if (
        idField &&
        isNew(testCase) &&
        !idChange.isFree(format.read(record).get(idField.key) ?? '')
      )
        record = format.write(record, idField, { text: id }, id);
      const values = format.read(record);
      // Reading drops a record that holds nothing.
      if (![...values.values()].some((text) => (format.hasHeader ? text.trim() : text))) {
        readBack.push({ to: 'case', id, before: testCase });
        continue;
      }
      if (idField) idChange.take(values.get(idField.key) ?? '', id);
      records.set(id, record);
      for (const { key, column } of fields) {
        const text = values.get(key) ?? '';
        if (column === undefined || text === cellOf(testCase, column)) continue;
        readBack.push({
          to: 'cell',
          id,
          column,
          before: testCase.cells[column],
          after: text === '' ? undefined : text,
        });
      }
    }

    for (const id of touched) revision.set(id, places.has(id) ? undefined : records.get(id));
    for (const [id, index] of places) {
      const record = records.get(id);
      if (record !== undefined) revision.insert(index, id, record);
    }
    const splices = this.commit(revision);
    idChange.commit(released);
    return { splices, readBack };
  }

  addIds(fileIds: ReadonlyMap<CaseId, CaseId>): readonly Splice[] {
    const { fields } = this.state.format;
    const known = fields.find(({ system }) => system === 'case_id');
    const field: FileField = known ?? { key: 'case_id', header: 'case_id', system: 'case_id' };
    const revision = new Revision(this.state, known ? fields : [...fields, field]);
    const { format } = revision;
    for (const [id, text] of fileIds) {
      const old = revision.recordOf(id);
      if (old === undefined || format.read(old).get(field.key) === text) continue;
      revision.set(id, format.write(old, field, { text }, id));
    }
    return this.commit(revision);
  }

  cellsChangedIn(later: string, most: number): ChangedCell[] | undefined {
    const { list, format } = this.state;
    const records = list.rewrittenIn(later, most);
    if (!records) return undefined;
    return [...records].flatMap(([id, record]) => {
      const [before, after] = [format.read(list.withId(id)?.text ?? ''), format.read(record)];
      return format.fields.flatMap(({ key, column, json }) => {
        const text = after.get(key) ?? '';
        return column === undefined || text === (before.get(key) ?? '')
          ? []
          : { id, column, text, isJson: !!json };
      });
    });
  }

  hasMade(text: string): boolean {
    return !!this.state.list.rewrittenIn(text, 0);
  }

  start(cases: number): string {
    return this.state.list.changedStart(new Map(), cases, true) ?? '';
  }

  /** A column that was added for a mark goes with the last such mark, so that Undo leaves no diff. */
  private isSpent({ key }: FileField, after: Draft, given: ReadonlySet<CaseId>): boolean {
    const { list, format } = this.state;
    const flag = flags.find(({ system }) => system === key);
    if (!flag || !format.hasHeader) return false;
    const wasMarked = (id: CaseId): boolean => {
      const piece = list.withId(id);
      return !!piece && !!format.read(piece.text).get(key);
    };
    return [...given].some(wasMarked) && !after.cases.some((each) => each[flag.field]);
  }

  private commit(revision: Revision): Splice[] {
    const { state, splices } = revision.commit();
    this.state = state;
    return splices;
  }
}

function idFieldIn(
  before: readonly FileField[],
  after: readonly FileField[],
): FileField | undefined {
  const [old, field] = [before, after].map((fields) => fields.find(({ name }) => name === 'id'));
  if (old?.key !== field?.key) throw idColumnLost();
  return field;
}

/** A column that comes into the file brings the cells that it already had. */
function withNewCells(
  touched: ReadonlySet<CaseId>,
  after: Draft,
  earlier: readonly FileField[],
  fields: readonly FileField[],
): ReadonlySet<CaseId> {
  const added = fields.flatMap(({ key, column }) =>
    column === undefined || earlier.some((old) => old.key === key) ? [] : column,
  );
  const hasLost = earlier.some(({ key }) => !fields.some((field) => field.key === key));
  if (added.length === 0 && !hasLost) return touched;
  // One that leaves it may leave records with nothing in them.
  const isEmptied = ({ cells }: Case): boolean =>
    hasLost && !fields.some(({ column }) => column !== undefined && cells[column]?.trim());
  const more = after.cases.filter((each) => added.some((id) => each.cells[id]) || isEmptied(each));
  return new Set([...touched, ...more.map(({ id }) => id)]);
}
