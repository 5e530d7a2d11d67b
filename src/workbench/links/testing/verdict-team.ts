import * as Y from 'yjs';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import type { DatasetContent } from '#core/model/dataset';
import type { VerdictStatus } from '#core/model/verdict';
import type { Role } from '#core/sharing/documents';
import { ownSheet } from '#core/sharing/evidence/blob-log';
import { TeamRefusal, type TeamApi } from '#core/sharing/protocol/team-api';
import type { Receipt, VerdictStore } from '#core/sharing/verdicts/store';
import { VerdictSharing } from '#core/sharing/verdicts/verdict-sharing';
import type { Sheet } from '../../session/sheet';
import { MemoryStorage, settle } from '../../testing/memory-storage';

const pour = (from: Y.Doc, to: Y.Doc) => Y.applyUpdate(to, Y.encodeStateAsUpdate(from));

export class VerdictTeam {
  readonly setup = new Y.Doc();
  readonly blobs = new Map<string, Uint8Array>();
  uploads = 0;
  downloads = 0;
  now = 1e12;
  private joined = 0;

  constructor(readonly content: DatasetContent) {}

  get listed(): number {
    return this.setup.getMap('verdicts').size;
  }

  async join(role: Role = 'editor', skew = 0): Promise<Browser> {
    const browser = new Browser(this, `d${++this.joined}`, role, skew);
    await browser.reload();
    return browser;
  }
}

class Killed extends Error {}

/** Real sheets and a real companion, over storage and a server in memory. */
export class Browser {
  readonly storage = new MemoryStorage();
  tabs: Sheet[] = [];
  link!: VerdictSharing;
  /** Runs before each of the link's writes and requests. */
  private beforeStep?: () => Promise<void> | void;
  private setup!: Y.Doc;
  private readonly storedSetup = new Y.Doc();
  private readonly receipts = new Map<string, Receipt>();
  private isDue = true;

  constructor(
    private readonly team: VerdictTeam,
    readonly id: string,
    private readonly role: Role,
    private readonly skew: number,
  ) {
    this.storage.add(team.content, undefined, id);
    this.storage.shared.add(id);
    this.startLink();
  }

  get sheet(): Sheet {
    return this.tabs[0]!;
  }

  async reload() {
    await settle();
    for (const tab of this.tabs) tab.close();
    this.tabs = [await this.storage.open(this.id), await this.storage.open(this.id)];
  }

  /** Gives the first cases these verdicts, and skips those that have none here. */
  grade(statuses: (VerdictStatus | undefined)[], tab = 0, criterion = 0) {
    const sheet = this.tabs[tab]!;
    const { draft } = sheet;
    const { key, fingerprintOf } = inputsIn(draft, draft.criteria[criterion]!);
    const cases = draft.cases.filter((_, at) => statuses[at]);
    sheet.recordVerdicts({
      criterionKey: key,
      caseIds: cases.map(({ id }) => id),
      fingerprints: cases.map((each) => fingerprintOf(each)),
      verdicts: statuses.flatMap((status) => (status ? { status, reason: `é ${status}` } : [])),
    });
  }

  shown(tab = 0): string {
    const { draft, verdicts } = this.tabs[tab]!;
    return draft.criteria
      .map((each) =>
        draft.cases.map(({ id }) => verdicts.get(each.id, id)?.status ?? '-').join(' '),
      )
      .join(' | ');
  }

  /** Exchanges until nothing is left. `meanwhile` happens before that step, and may kill the link. */
  async sync(step?: number, meanwhile?: 'kill' | (() => unknown)) {
    let steps = 0;
    this.beforeStep = async () => {
      if (steps++ !== step || !meanwhile) return;
      if (meanwhile === 'kill') throw new Killed();
      await meanwhile();
      await settle();
    };
    await settle();
    try {
      do {
        pour(this.team.setup, this.setup);
        this.isDue = false;
        await this.link.exchange();
        pour(this.setup, this.team.setup);
        pour(this.setup, this.storedSetup);
      } while (this.isDue);
    } catch (error) {
      if (!(error instanceof Killed)) throw error;
      this.startLink();
    }
    await settle();
  }

  startLink() {
    const { team, id, role } = this;
    this.setup = new Y.Doc();
    pour(this.storedSetup, this.setup);
    const api = {
      putBlob: async (_, hash, content) => {
        await this.beforeStep?.();
        team.uploads++;
        team.blobs.set(hash, content);
      },
      getBlob: async (_, hash) => {
        team.downloads++;
        if (!team.blobs.has(hash)) throw new TeamRefusal('gone', 'No such blob.');
        return team.blobs.get(hash);
      },
      deleteBlob: async (_, hash) => {
        await this.beforeStep?.();
        pour(this.setup, team.setup);
        team.blobs.delete(hash);
      },
    } as TeamApi;
    const context = {
      ...{ datasetId: id, dataset: 'shared', api, setup: this.setup },
      me: () => ({ id, name: id, rater: id, role }),
      wake: () => void (this.isDue = true),
      signal: new AbortController().signal,
    };
    const clock = { now: () => team.now + this.skew, gatherMs: 0 };
    this.link = new VerdictSharing(context, this.store(), clock);
  }

  private store(): VerdictStore {
    const { id, receipts } = this;
    const { verdicts } = this.storage;
    return {
      keysBySheet: async () => new Map([[ownSheet, [...verdicts.keys()]]]),
      read: async (keys) =>
        keys.flatMap((key) => (verdicts.has(key) ? { key, batch: verdicts.get(key)!.batch } : [])),
      receipts: async () => [...receipts.values()],
      write: async (_, { lastKey = Infinity, received = [], repeated = [], ...write }) => {
        await this.beforeStep?.();
        if ([...verdicts.keys()].some((key) => key > lastKey)) return undefined;
        const { storage } = this.sheet;
        for (const key of write.deleted ?? []) verdicts.delete(key);
        for (const { key, batch } of write.rewritten ?? []) verdicts.set(key, { id, batch });
        const added = [...received, ...repeated].map((each) => storage.appendVerdicts(id, each));
        const keys = (await Promise.all(added)).slice(0, received.length);
        const stored = (write.receipts ?? []).map((each, at) =>
          at === 0 ? { ...each, keys: [...each.keys, ...keys] } : each,
        );
        for (const each of stored) receipts.set(each.entry.hash, each);
        for (const hash of write.forgotten ?? []) receipts.delete(hash);
        // The second tab reads late, as one in the background does.
        this.sheet.persistence.catchUp();
        return stored;
      },
      draft: async () => this.sheet.draft,
      summarize: async () => undefined,
      watch: () => undefined,
    };
  }
}
