import { isOfCase, type Assignment } from '#core/model/change';

/** Assignments as a few long values, for the same reason as `PackedCases`. */
export interface PackedAssignments {
  /** What assignments to cases have in common, without an id or values. Any other is here whole. */
  readonly shapes: readonly Assignment[];
  /** For each assignment, its shape's index. For one to a case, its id, before and after follow. */
  readonly layout: Int32Array;
  readonly ascii: Uint8Array;
  readonly wide: string;
}

// A value is laid out as one of these two, or as its text's length and two flags.
const unset = -1;
const sameId = -2;
const isWide = 1;
const isJson = 2;
const flagBits = 2;

// A part is packed, stored or read in one task.
const assignmentsPerPart = 8192;
const charactersPerPart = 1_000_000;

const beyondAscii = /[\u0080-\uFFFF]/;

/** Leads by an assignment's keys and values to its shape, which is quicker than joining them. */
interface Branch {
  readonly next: Map<unknown, Branch>;
  shape?: number;
}

function branchOf({ next }: Branch, step: unknown): Branch {
  let branch = next.get(step);
  if (!branch) next.set(step, (branch = { next: new Map() }));
  return branch;
}

class Packer {
  count = 0;
  characters = 0;
  private readonly shapes: Assignment[] = [];
  private readonly root: Branch = { next: new Map() };
  private readonly layout: number[] = [];
  private readonly ascii: string[] = [];
  private readonly wide: string[] = [];
  private lastId: string | undefined;

  add(each: Assignment): void {
    this.count++;
    if (!isOfCase(each)) return void this.layout.push(this.shapes.push(each) - 1);
    this.layout.push(
      this.shapeOf(each),
      each.id === this.lastId ? sameId : this.addValue(each.id),
      this.addValue(each.before),
      this.addValue(each.after),
    );
    this.lastId = each.id;
  }

  finish(): PackedAssignments {
    return {
      shapes: this.shapes,
      layout: new Int32Array(this.layout),
      ascii: new TextEncoder().encode(this.ascii.join('')),
      wide: this.wide.join(''),
    };
  }

  private shapeOf(each: Assignment): number {
    let branch = this.root;
    for (const key in each) {
      if (key === 'id' || key === 'before' || key === 'after') continue;
      branch = branchOf(branchOf(branch, key), each[key as keyof Assignment]);
    }
    return (branch.shape ??=
      this.shapes.push({ ...each, id: '', before: undefined, after: undefined } as Assignment) - 1);
  }

  private addValue(value: unknown): number {
    if (value === undefined) return unset;
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const flags = (beyondAscii.test(text) ? isWide : 0) | (typeof value === 'string' ? 0 : isJson);
    (flags & isWide ? this.wide : this.ascii).push(text);
    this.characters += text.length;
    return (text.length << flagBits) | flags;
  }
}

/** Each part comes with how many of the assignments are packed by then. */
export function* packAssignments(
  assignments: readonly Assignment[],
): Generator<[part: PackedAssignments, done: number]> {
  for (let done = 0; done < assignments.length;) {
    const packer = new Packer();
    while (packer.count < assignmentsPerPart && packer.characters < charactersPerPart) {
      const each = assignments[done + packer.count];
      if (!each) break;
      packer.add(each);
    }
    yield [packer.finish(), (done += packer.count)];
  }
}

export function unpackAssignments({ shapes, layout, ...texts }: PackedAssignments): Assignment[] {
  const ascii = new TextDecoder().decode(texts.ascii);
  let place = 0;
  let asciiEnd = 0;
  let wideEnd = 0;
  let id: unknown;

  function nextValue(): unknown {
    const code = layout[place++] as number;
    if (code === unset) return undefined;
    if (code === sameId) return id;
    const length = code >> flagBits;
    const text =
      code & isWide
        ? texts.wide.slice(wideEnd, (wideEnd += length))
        : ascii.slice(asciiEnd, (asciiEnd += length));
    return code & isJson ? JSON.parse(text) : text;
  }

  const assignments: Assignment[] = [];
  while (place < layout.length) {
    const shape = shapes[layout[place++] as number] as Assignment;
    if (isOfCase(shape)) {
      id = nextValue();
      assignments.push({ ...shape, id, before: nextValue(), after: nextValue() } as Assignment);
    } else assignments.push(shape);
  }
  return assignments;
}
