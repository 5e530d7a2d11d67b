import { expect } from 'vitest';
import { Draft } from '#core/model/draft';
import { orderBetween } from '#core/model/lists/order';
import { namingFor } from '#core/model/names';
import { openCaseFile } from '../case-file';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

export function spliced(bytes, splices) {
  const parts = [];
  let copied = 0;
  for (const { start, end, text } of splices) {
    expect(start >= copied && end >= start && end <= bytes.length).toBe(true);
    parts.push(bytes.subarray(copied, start), encoder.encode(text));
    copied = end;
  }
  return new Uint8Array(Buffer.concat([...parts, bytes.subarray(copied)]));
}

/** What a file and a sheet share, by the columns' names. */
export function sharedOf({ columns, cases }) {
  const held = columns.filter(({ retrieval }) => !retrieval?.dynamic);
  return {
    names: held.map(({ name }) => name).sort(),
    cases: cases.map(({ cells, holdout = false, mustPass = false }) => ({
      cells: Object.fromEntries(held.map(({ id, name }) => [name, cells[id] ?? ''])),
      holdout,
      mustPass,
    })),
  };
}

/** A file with a sheet of it. Each `save` patches the file, and checks that it reads as the sheet. */
export async function linkedFile(text, name = 'cases.jsonl', { ids, ...options } = {}) {
  let bytes = encoder.encode(text);
  const { imported, writer: writerOf } = await openCaseFile(bytes, name, options);
  const { columns, cases, hasCaseIds } = imported;
  const draft = new Draft({ settings: { name: '' }, criteria: [], columns, cases });
  const writer = writerOf(draft.caseIds, columns);
  const touched = new Set();
  let made = 0;
  const apply = (assignment) => {
    draft.apply([assignment]);
    if (!assignment.to.startsWith('column')) touched.add(assignment.id);
    return file;
  };
  const idOf = (column) => draft.columnNamed(column).id;
  const orderAt = (place, others = draft.cases) => orderBetween(others[place - 1], others[place]);
  const file = {
    draft,
    writer,
    touched,
    readBack: [],
    splices: [],
    touch: (row) => (touched.add(draft.caseIds[row]), file),
    set: (row, column, cell) =>
      apply({ to: 'cell', id: draft.caseIds[row], column: idOf(column), after: cell || undefined }),
    flag: (row, field, after) =>
      apply({ to: 'caseField', id: draft.caseIds[row], field, after: after || undefined }),
    add(place, named) {
      const id = `new${++made}`;
      const filled = Object.entries(named).filter(([, cell]) => cell);
      const cells = Object.fromEntries(filled.map(([column, cell]) => [idOf(column), cell]));
      return apply({ to: 'case', id, after: { id, order: orderAt(place), cells } });
    },
    remove: (row) => apply({ to: 'case', id: draft.caseIds[row] }),
    move(row, place) {
      const after = orderAt(place, draft.cases.toSpliced(row, 1));
      return apply({ to: 'caseField', id: draft.caseIds[row], field: 'order', after });
    },
    addColumn(header, more = {}) {
      const id = `column${++made}`;
      const order = orderBetween(draft.columns.at(-1));
      const after = { id, order, ...namingFor(header, draft.columns), ...more };
      return apply({ to: 'column', id, after });
    },
    rename(column, header) {
      const { id, order, json } = draft.columnNamed(column);
      const others = draft.columns.filter((each) => each.id !== id);
      return apply({ to: 'column', id, after: { id, order, json, ...namingFor(header, others) } });
    },
    removeColumn: (column) => apply({ to: 'column', id: idOf(column) }),
    get text() {
      return decoder.decode(bytes);
    },
    async take(splices) {
      bytes = spliced(bytes, (file.splices = splices));
      const again = await openCaseFile(bytes, name, options);
      expect(again.readOnly).toBeUndefined();
      expect(sharedOf(again.imported)).toEqual(sharedOf(draft));
      file.imported = again.imported;
      return file.text;
    },
    async save() {
      const patch = writer.patch(draft, touched, ids ?? (hasCaseIds ? 'case_id' : 'cells'));
      touched.clear();
      draft.apply((file.readBack = patch.readBack));
      return file.take(patch.splices);
    },
  };
  return file;
}
