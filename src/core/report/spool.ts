import type { IdList } from '#core/run/id-list';
import { PackedGrades } from '#core/run/packed-grades';
import { attemptsOf, type CaseResult, type ResultStore, type Results } from '#core/run/results';
import { caseFromLine, caseWriter } from './case-line';

/** Where a run's spools keep what is too much for memory. */
export interface Shelf {
  /** How much they may still hold as it is, in characters. */
  room: number;
  /** Gives the way to read the text again. */
  put(text: string): () => string;
}

const blockLength = 64 * 1024;
/** What an object takes beside its texts, as characters. */
const overhead = 80;

function weightOf(result: CaseResult): number {
  let weight = overhead;
  for (const { output, verdicts } of attemptsOf(result)) {
    weight += overhead + (output?.text.length ?? 0);
    for (const { reason } of verdicts) weight += overhead + reason.length;
  }
  return weight;
}

interface Block {
  /** The place of its first case. */
  readonly start: number;
  readonly read: () => string;
}

/** Results as a report's lines, a block at a time on the shelf. Only their grades stay in memory. */
class ShelvedResults implements Results {
  readonly grades: PackedGrades;
  isUntimed = true;
  private readonly write: (result: CaseResult) => string;
  private readonly blocks: Block[] = [];
  private waiting = { start: 0, lines: [] as string[], length: 0 };
  private lastRead = { start: 0, lines: [] as string[] };

  constructor(
    private readonly names: readonly string[],
    private readonly shelf: Shelf,
    like?: IdList,
  ) {
    this.grades = new PackedGrades(like);
    this.write = caseWriter(names);
  }

  get length(): number {
    return this.grades.length;
  }

  push(result: CaseResult): void {
    this.grades.push(result);
    this.isUntimed &&= attemptsOf(result).every(({ output }) => output?.latencyMs === undefined);
    const line = this.write(result);
    const { start, lines } = this.waiting;
    lines.push(line);
    if ((this.waiting.length += line.length) < blockLength) return;
    this.blocks.push({ start, read: this.shelf.put(lines.join('\n')) });
    this.waiting = { start: this.length, lines: [], length: 0 };
  }

  at(place: number): CaseResult | undefined {
    const { start, lines } = this.linesAround(place);
    const line = lines[place - start];
    return line === undefined ? undefined : caseFromLine(line, this.names);
  }

  *[Symbol.iterator](): Generator<CaseResult> {
    for (let place = 0; place < this.length; place++) yield this.at(place) as CaseResult;
  }

  *written(): Generator<string> {
    for (const { read } of this.blocks) yield read();
    yield* this.waiting.lines;
  }

  private linesAround(place: number): { start: number; lines: readonly string[] } {
    if (place >= this.waiting.start) return this.waiting;
    const { start, lines } = this.lastRead;
    if (place >= start && place < start + lines.length) return this.lastRead;
    let [low, high] = [0, this.blocks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.blocks[middle] as Block).start <= place) low = middle;
      else high = middle - 1;
    }
    const block = this.blocks[low] as Block;
    return (this.lastRead = { start: block.start, lines: block.read().split('\n') });
  }
}

/**
 * Makes the stores of one run. Each is an array until the shelf's room is used up. `ids` are those
 * that the cases will have, if they are known.
 */
export function spoolsOn(
  shelf: Shelf,
  criteria: readonly { readonly name: string }[],
  ids?: IdList,
): () => ResultStore {
  const names = criteria.map(({ name }) => name);
  return () => {
    let results: CaseResult[] | ShelvedResults = [];
    return {
      get results() {
        return results;
      },
      push(result) {
        if (Array.isArray(results) && (shelf.room -= weightOf(result)) < 0) {
          const shelved = new ShelvedResults(names, shelf, ids);
          ids ??= shelved.grades.ids;
          for (const each of results) shelved.push(each);
          results = shelved;
        }
        results.push(result);
      },
    };
  };
}
