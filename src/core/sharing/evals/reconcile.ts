// Brings a browser's evals, runs and snapshots into step with the setup document. A record that is
// absent here is never a deletion, so what one browser cleans up is not lost to the others.
import { keptAfterDeletionMs, type Eval, type Run } from '#core/evals/model';
import type { Snapshot } from '#core/evals/snapshot';
import { newId } from '#core/model/ids';
import type { Agreement } from './agreement';
import { editableValues, evalIn, versionValue } from './eval-values';
import { Numbers } from './numbers';
import type { Progress, SharedRun } from './schemas';
import { localIdOf, sharedIdOf } from './sheet-ids';
import { SnapshotSharing, type MovedSnapshots, type ReconciledSnapshots } from './snapshot-sharing';

interface Records {
  readonly datasetId: string;
  readonly evals: readonly Eval[];
  readonly runs: readonly Run[];
  readonly snapshots: readonly Snapshot[];
}

/** The large parts that are in place, so that the records that need them can follow. */
interface Moved extends MovedSnapshots {
  /** The blobs of runs' setups that are on the server, by the runs' ids here. */
  readonly sentSetups: ReadonlyMap<string, string>;
  /** Of teammates' runs whose sheets have been filled that far, by their ids here. */
  readonly sheets: ReadonlyMap<string, Progress>;
}

export interface Reconciled extends Records, ReconciledSnapshots {
  /** The ids of evals and runs that were deleted too long ago to keep. */
  readonly expired: readonly string[];
  readonly runsToSend: readonly Run[];
  /** The team's runs that belong here, whether or not their sheets have come. */
  readonly teamRuns: readonly Run[];
}

class Reconciliation {
  private readonly expired: string[] = [];
  private readonly runsToSend: Run[] = [];
  private readonly snapshots: SnapshotSharing;
  private readonly teamRuns: Run[] = [];
  /** By their shared ids, with their versions' numbers as this browser's runs know them. */
  private readonly ownEvals: Map<string, Eval>;
  private readonly ownRuns: Map<string, Run>;

  constructor(
    private readonly records: Records,
    private readonly agreement: Agreement,
    private readonly moved: Moved,
  ) {
    this.snapshots = new SnapshotSharing(records.snapshots, agreement, moved);
    const withIds = (theEval: Eval): Eval => ({
      ...theEval,
      versions: theEval.versions.map((each) => ({ ...each, id: each.id ?? newId() })),
    });
    this.ownEvals = new Map(records.evals.map((each) => [this.shared(each.id), withIds(each)]));
    const runs = records.runs.toSorted((a, b) => a.number - b.number);
    this.ownRuns = new Map(runs.map((each) => [this.shared(each.id), each]));
  }

  result(): Reconciled {
    const { entries } = this.agreement;
    for (const [id, theEval] of this.ownEvals) this.sendEval(id, theEval);
    const evals = new Map(
      [...new Set([...this.ownEvals.keys(), ...entries.idsWith('eval')])].flatMap((id) => {
        const theEval = this.takeEval(id);
        return theEval ? [[id, theEval] as const] : [];
      }),
    );
    const numbers = new Numbers(entries);
    const runs = [...new Set([...this.ownRuns.keys(), ...entries.idsWith('run')])].flatMap(
      (id) => this.takeRun(id, evals, numbers) ?? [],
    );
    const { expired, runsToSend, teamRuns } = this;
    return {
      ...{ datasetId: this.records.datasetId, evals: [...evals.values()], runs },
      ...{ expired, runsToSend, teamRuns },
      ...this.snapshots.result(),
    };
  }

  private shared(id: string): string {
    return sharedIdOf(this.records.datasetId, id);
  }

  private isExpired(deletedAt = Infinity): boolean {
    return deletedAt < this.agreement.now - keptAfterDeletionMs;
  }

  /** The team's day to bring it back begins when they hear of the deletion. */
  private sendDeletion(id: string, { deletedAt }: Eval | Run): void {
    const { agreement } = this;
    if (agreement.isEdited(['deletedAt', id], deletedAt))
      agreement.write(['deletedAt', id], deletedAt && agreement.now);
  }

  private sendEval(id: string, theEval: Eval): void {
    const { agreement } = this;
    const { entries } = agreement;
    if (!entries.value('eval', id) && this.isExpired(theEval.deletedAt)) return;
    agreement.writeOnce(['eval', id], () => ({ createdAt: theEval.createdAt }));
    const numbers = new Numbers(entries, id);
    const added = theEval.versions.filter((version) =>
      agreement.writeOnce(['version', id, version.id], () => ({
        ...versionValue(theEval, version),
        number: numbers.of({ id: version.id as string, number: version.number }),
      })),
    );
    const edits = editableValues(entries, id, theEval).filter((each) =>
      agreement.isEdited(...each),
    );
    for (const [place, value] of edits) agreement.write(place, value);
    this.sendDeletion(id, theEval);

    const hasNewRun = [...this.ownRuns].some(
      ([runId, run]) => run.evalId === theEval.id && !run.deletedAt && !entries.value('run', runId),
    );
    // Work that was done without knowing of a deletion gets its own day in "Recently deleted".
    const isNew = hasNewRun || added.length + edits.length > 0;
    if (isNew && this.isExpired(entries.value('deletedAt', id))) {
      const over = entries.at(['deletedAt', id]).map(({ key }) => key);
      agreement.write(['deletedAt', id], agreement.now, over);
    }
  }

  private takeEval(id: string): Eval | undefined {
    const { agreement } = this;
    const { datasetId } = this.records;
    const own = this.ownEvals.get(id);
    const here = { id: own?.id ?? localIdOf(datasetId, id), datasetId };
    const theEval = evalIn(agreement.entries, id, here, own) ?? own;
    if (!theEval || this.isExpired(theEval.deletedAt)) {
      if (own) this.expired.push(own.id);
      return undefined;
    }
    for (const each of editableValues(agreement.entries, id, theEval)) agreement.settle(...each);
    agreement.settle(['deletedAt', id], theEval.deletedAt);
    return theEval;
  }

  private versionRunBy({ evalId, version }: Run): string | undefined {
    return this.ownEvals.get(this.shared(evalId))?.versions.find(({ number }) => number === version)
      ?.id;
  }

  private sendRun(id: string, run: Run, number: number): void {
    if (this.agreement.by === undefined) return;
    const setup = this.moved.sentSetups.get(run.id);
    if (!setup) this.runsToSend.push(run);
    if (!this.snapshots.send(run.snapshot) || !setup) return;
    const { importedFrom, reportedSource, otherRules, caseCount, startedAt, repeats } = run;
    const value: SharedRun = {
      ...{ importedFrom, reportedSource, otherRules, caseCount, startedAt, repeats, number, setup },
      evalId: this.shared(run.evalId),
      version: this.versionRunBy(run),
      snapshot: run.snapshot,
    };
    this.agreement.write(['run', id], value);
    if (run.deletedAt) this.agreement.write(['deletedAt', id], run.deletedAt);
  }

  private arrivedRun(id: string, theEval: Eval): Run {
    const [entry] = this.agreement.entries.at(['run', id]);
    const { importedFrom, reportedSource, otherRules, caseCount, startedAt, repeats, ...more } =
      entry?.value as SharedRun;
    const { datasetId } = this.records;
    return {
      ...{ importedFrom, reportedSource, otherRules, caseCount, startedAt, repeats, datasetId },
      id: localIdOf(datasetId, id),
      evalId: theEval.id,
      number: more.number,
      snapshot: more.snapshot,
      madeBy: entry?.by,
      passes: [],
    };
  }

  private takeRun(id: string, evals: ReadonlyMap<string, Eval>, numbers: Numbers): Run | undefined {
    const { agreement } = this;
    const { entries } = agreement;
    const own = this.ownRuns.get(id);
    const head = entries.value('run', id);
    const theEval = evals.get(own ? this.shared(own.evalId) : (head?.evalId ?? ''));
    if (own && head) this.sendDeletion(id, own);
    const deletedAt = head ? entries.value('deletedAt', id) : own?.deletedAt;
    if (!theEval || this.isExpired(deletedAt)) {
      if (own) this.expired.push(own.id);
      return undefined;
    }
    const versionId = own ? this.versionRunBy(own) : head?.version;
    const version = theEval.versions.find((each) => each.id === versionId)?.number;
    if (versionId !== undefined && version === undefined) return undefined;
    const known = own ?? this.arrivedRun(id, theEval);
    const number = numbers.of({ id, number: known.number });
    // Whoever made it in an earlier team, this browser is the one that gives it to this one.
    const run = { ...known, number, version, deletedAt, ...(!head && { madeBy: undefined }) };
    if (!head) this.sendRun(id, known, number);
    if (!entries.value('run', id)) return run;
    this.teamRuns.push(run);
    const progress = this.moved.sheets.get(run.id) ?? (own && {});
    if (!progress) return undefined;
    agreement.settle(['deletedAt', id], deletedAt);
    return { ...run, ...progress };
  }
}

export function reconcile(records: Records, agreement: Agreement, moved: Moved): Reconciled {
  return new Reconciliation(records, agreement, moved).result();
}
