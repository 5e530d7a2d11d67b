import type { Snapshot } from '#core/evals/snapshot';
import type { Agreement } from './agreement';
import type { Place } from './entries';
import type { Kept } from './schemas';

export interface MovedSnapshots {
  /** The blobs of the snapshots and pages that are on the server, by their hashes. */
  readonly sentSnapshots: ReadonlyMap<string, string>;
  readonly sentPages: ReadonlyMap<string, string>;
  readonly storedPages: ReadonlySet<string>;
}

export interface ReconciledSnapshots {
  readonly snapshots: readonly Snapshot[];
  readonly snapshotsToSend: readonly Snapshot[];
  readonly keptToFetch: readonly (Kept & { readonly hash: string })[];
}

/** A snapshot is shared once a run stands on it or a restore has kept it. */
export class SnapshotSharing {
  private readonly own: Map<string, Snapshot>;
  private readonly toSend = new Set<Snapshot>();
  private readonly keptToFetch: (Kept & { hash: string })[] = [];

  constructor(
    snapshots: readonly Snapshot[],
    private readonly agreement: Agreement,
    private readonly moved: MovedSnapshots,
  ) {
    this.own = new Map(snapshots.map((each) => [each.hash, each]));
    for (const [hash, blob] of moved.sentPages) agreement.writeOnce(['page', hash], () => blob);
  }

  /** Returns whether the team has it. */
  send(hash: string): boolean {
    const { agreement } = this;
    const [snapshot, blob] = [this.own.get(hash), this.moved.sentSnapshots.get(hash)];
    if (blob) agreement.writeOnce(['snapshot', hash], () => blob);
    if (agreement.entries.value('snapshot', hash)) return true;
    if (snapshot) this.toSend.add(snapshot);
    return false;
  }

  result(): ReconciledSnapshots {
    const hashes = new Set([...this.own.keys(), ...this.agreement.entries.idsWith('kept')]);
    const snapshots = [...hashes].flatMap((hash) => {
      const snapshot = this.own.get(hash);
      if (!this.sendKeeping(hash)) {
        this.agreement.postpone(['kept', hash]);
        return snapshot ?? [];
      }
      const kept = this.keptIn(hash);
      this.agreement.settle(['kept', hash], kept);
      return snapshot ? { ...snapshot, keptAt: kept?.keptAt, ratedPages: kept?.ratedPages } : [];
    });
    return { snapshots, snapshotsToSend: [...this.toSend], keptToFetch: this.keptToFetch };
  }

  /** One that somebody kept stays, though another deleted it meanwhile. */
  private keptIn(hash: string): Kept | undefined {
    const rivals = this.agreement.entries.at(['kept', hash]).flatMap(({ value }) => value ?? []);
    const pages = rivals.toReversed().flatMap(({ ratedPages = [] }) => ratedPages);
    return rivals[0] && { keptAt: rivals[0].keptAt, ratedPages: [...new Set(pages)] };
  }

  /** False while pages have yet to go either way. */
  private sendKeeping(hash: string): boolean {
    const { agreement, moved } = this;
    const snapshot = this.own.get(hash);
    const { keptAt, ratedPages = [] } = snapshot ?? {};
    const place: Place = ['kept', hash];
    const own = keptAt === undefined ? undefined : { keptAt, ratedPages };
    if (agreement.isEdited(place, own)) {
      const isSent = ratedPages.every((page) => agreement.entries.value('page', page));
      if (snapshot && own && !(this.send(hash) && isSent)) {
        this.toSend.add(snapshot);
        return false;
      }
      agreement.write(place, own);
    }
    const kept = this.keptIn(hash);
    const isHere = snapshot && kept?.ratedPages?.every((page) => moved.storedPages.has(page));
    if (!kept || isHere) return true;
    this.keptToFetch.push({ hash, ...kept });
    return false;
  }
}
