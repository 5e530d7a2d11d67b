import * as Y from 'yjs';
import type { Eval, Run } from '#core/evals/model';
import type { Snapshot } from '#core/evals/snapshot';
import { newEval, revised } from '#core/evals/versions';
import type { Criterion, Setup } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import { Agreement, type Memory } from '../agreement';
import { Entries, writeTo } from '../entries';
import { reconcile, type Reconciled } from '../reconcile';

export const hashOf = (digit: number): string => String(digit).repeat(64);

export const equals = (id: string, column = 'q'): Criterion =>
  ({
    id,
    order: 'a0',
    config: { name: 'Equals', type: 'equals', expected: { column } },
  }) as Criterion;

/** Whatever the server, its model is called "m". */
export function sheetWith(
  text: string,
  server = 'a',
  criteria = [equals('one')],
  column = 'q',
): Setup {
  const baseUrl = `http://${server}.test`;
  const m = { provider: 'openai-compatible', model: 'm', baseUrl, credential: 'mine' } as const;
  const prompt = { model: 'm', messages: [{ role: 'user', content: text } as const] };
  return {
    settings: { name: '', outputSource: { kind: 'prompt' }, prompt, models: { m } },
    columns: [{ id: 'q', order: 'a0', name: column }],
    criteria,
  };
}

/** A member's records and setup document. Blobs move at once, and are not modelled. */
export class Browser {
  setup = new Y.Doc();
  evals: readonly Eval[] = [];
  runs: readonly Run[] = [];
  snapshots: readonly Snapshot[] = [];
  private memory: Memory = { agreed: {}, writes: [] };
  private stored = Y.encodeStateAsUpdate(this.setup);

  constructor(
    readonly datasetId: string,
    private readonly server: Y.Doc,
    private readonly mayEdit = true,
  ) {}

  get theEval(): Eval {
    return this.evals[0] as Eval;
  }

  promote(sheet: Setup): void {
    this.evals = [...this.evals, newEval(this.datasetId, 'Eval', sheet)];
  }

  update(change: (theEval: Eval) => Partial<Eval>, { id } = this.theEval): void {
    this.evals = this.evals.map((each) => (each.id === id ? { ...each, ...change(each) } : each));
  }

  revise(sheet: Setup, theEval = this.theEval): void {
    this.update((each) => revised(each, sheet, []), theEval);
  }

  snapshot(hash: string, fields: Partial<Snapshot> = {}): void {
    const { datasetId } = this;
    const fresh = { datasetId, hash, createdAt: 1, caseCount: 1, columns: [], pages: [] };
    const known = this.snapshots.find((each) => each.hash === hash);
    this.snapshots = [
      ...this.snapshots.filter((it) => it !== known),
      { ...fresh, ...known, ...fields },
    ];
  }

  run(fields: Partial<Run> = {}, { id: evalId, versions } = this.theEval): void {
    this.snapshot(hashOf(1));
    const run = {
      ...{ id: newId(), datasetId: this.datasetId, evalId, version: versions.at(-1)?.number },
      ...{ snapshot: hashOf(1), caseCount: 1, startedAt: Date.now(), repeats: 1, passes: [] },
      number: Math.max(0, ...this.runs.map(({ number }) => number)) + 1,
    };
    this.runs = [...this.runs, { ...run, ...fields }];
  }

  pull(): void {
    Y.applyUpdate(this.setup, Y.encodeStateAsUpdate(this.server));
  }

  push(): void {
    this.stored = Y.encodeStateAsUpdate(this.setup);
    Y.applyUpdate(this.server, this.stored);
  }

  /** The document goes back to what was last stored, and the records stay. */
  crash(): void {
    this.setup = new Y.Doc();
    Y.applyUpdate(this.setup, this.stored);
    writeTo(this.setup, this.memory.writes);
  }

  exchange(): void {
    const first = this.settle();
    for (const { hash } of first.keptToFetch) this.snapshot(hash);
    this.settle(first);
  }

  sync(): void {
    this.pull();
    this.exchange();
    this.push();
  }

  private settle(wanted?: Reconciled): Reconciled {
    const by = this.mayEdit ? this.datasetId : undefined;
    const agreement = new Agreement(new Entries(this.setup), this.memory, by, Date.now());
    const pages = new Set(wanted ? [7, 8, 9].map(hashOf) : []);
    const result = reconcile(this, agreement, {
      sentSetups: new Map(wanted?.runsToSend.map(({ id }) => [id, hashOf(0)])),
      sentSnapshots: new Map(wanted?.snapshotsToSend.map(({ hash }) => [hash, hashOf(0)])),
      sheets: new Map(wanted?.teamRuns.map(({ id }) => [id, { passes: [] }])),
      sentPages: new Map([...pages].map((page) => [page, hashOf(0)])),
      storedPages: pages,
    });
    ({ evals: this.evals, runs: this.runs, snapshots: this.snapshots } = result);
    this.memory = agreement.memory;
    writeTo(this.setup, this.memory.writes);
    return result;
  }
}
