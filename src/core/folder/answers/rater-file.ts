import { decode } from '#core/formats/bytes/decode';
import { faultOf } from '#core/formats/json/json-records';
import { messageOf, Problem } from '#core/model/problem';
import { checked } from '#core/suite/parse';
import { byteLength } from '../byte-length';
import type { Splice } from '../protocol';
import { lineSchema, type AnswerLine } from './answer-line';

export interface Entry {
  readonly file: RaterFile;
  readonly line: AnswerLine;
}

/** A line with its line end. A blank one has no entry. */
interface Row {
  readonly entry?: Entry;
  readonly bytes: number;
  readonly text: string;
}

const rowOf = (text: string, entry?: Entry): Row => ({
  entry,
  text,
  bytes: byteLength(text),
});

function lineIn(text: string): AnswerLine {
  if (/^(?:<{7}|={7}|>{7})/.test(text))
    throw new Problem('It has a conflict marker from git. Keep the lines of both sides.');
  const fault = faultOf(text);
  if (fault) throw new Problem(`It ${fault.cause}`);
  return checked(lineSchema, JSON.parse(text));
}

/** A file of answers. Lines that nobody changes keep their bytes. */
export class RaterFile {
  private rows: Row[];
  private readonly mark: number;
  private readonly lineEnd: string;
  private readonly removed = new Set<Entry>();
  private readonly replaced = new Map<Entry, Entry>();
  private added: Entry[] = [];

  constructor(
    readonly path: string,
    bytes: Uint8Array = new Uint8Array(),
  ) {
    const text = decode(bytes);
    this.lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
    this.rows = (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((row, index) => {
      try {
        return rowOf(row, row.trim() ? { file: this, line: lineIn(row.trim()) } : undefined);
      } catch (error) {
        throw new Problem(`Line ${index + 1}: ${messageOf(error)}`);
      }
    });
    // Decoding drops a byte order mark.
    this.mark = bytes.length - this.rows.reduce((sum, row) => sum + row.bytes, 0);
  }

  get entries(): Entry[] {
    return this.rows.flatMap(({ entry }) => entry ?? []);
  }

  /** In the place of `old`, if that is given. */
  put(line: AnswerLine, old?: Entry): Entry {
    const entry = { file: this, line };
    if (old) this.replaced.set(old, entry);
    else this.added.push(entry);
    return entry;
  }

  remove(entry: Entry): void {
    this.removed.add(entry);
  }

  /** What was put and removed since the last call. */
  takeSplices(): Splice[] {
    const { removed, replaced, lineEnd } = this;
    if (removed.size + replaced.size + this.added.length === 0) return [];
    // In order of case, so that one rater's work on two branches seldom meets at the file's end.
    const added = this.added.sort((a, b) => (a.line.case < b.line.case ? 1 : -1));
    const rows: Row[] = [];
    const splices: Splice[] = [];
    let start = this.mark;
    const splice = (length: number, row: Row | undefined): void => {
      splices.push({ start, end: (start += length), text: row?.text ?? '' });
      if (row) rows.push(row);
    };
    const written = (entry: Entry): Row => rowOf(JSON.stringify(entry.line) + lineEnd, entry);
    for (const row of this.rows) {
      const { entry } = row;
      while (entry && (added.at(-1)?.line.case ?? entry.line.case) < entry.line.case)
        splice(0, written(added.pop() as Entry));
      const next = entry && replaced.get(entry);
      if (next || (entry && removed.has(entry))) splice(row.bytes, next && written(next));
      else if (added.length > 0 && !row.text.endsWith('\n'))
        splice(row.bytes, rowOf(row.text + lineEnd, entry));
      else {
        rows.push(row);
        start += row.bytes;
      }
    }
    for (const entry of added.reverse()) splice(0, written(entry));
    this.rows = rows;
    this.added = [];
    removed.clear();
    replaced.clear();
    return splices;
  }
}
