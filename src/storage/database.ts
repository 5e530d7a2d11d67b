import { Dexie, type Table } from 'dexie';
import type { Eval, Frozen, Run } from '#core/evals/model';
import type { Snapshot, SnapshotPage } from '#core/evals/snapshot';
import type { GeneratedSummary } from '#core/generation/batches';
import type { HandOver } from '#core/hand-over/hand-overs';
import type { Change } from '#core/model/change';
import type { DatasetContent } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import type { Share } from '#core/sharing/link/status';
import type { PackedAssignments } from './packing/packed-assignments';
import type { PackedCases } from './packing/packed-cases';
import type { PackedVerdicts } from './packing/packed-verdicts';
import type { StoredUpdate } from './sharing/stored-updates';

// Version 2 keeps out the releases that would replay an edit of any variant as one of the first.
// Version 3 adds the tables of ancestors and links, and version 4 those of sharing.
// Version 5 stores a large change in parts.
const storageVersion = 5;

export interface DatasetRecord {
  readonly id: string;
  readonly createdAt: number;
  readonly deletedAt?: number;
  readonly backedUpAt?: number;
  /** The restore that is still writing it. Until that has read its whole file, it is not listed. */
  readonly stagedBy?: string;
  /** Read these two with `readHandOvers`. */
  readonly handOvers?: readonly HandOver[];
  readonly hasBaseline?: boolean;
}

/** What the list shows, so that it need not read any dataset. */
export interface DatasetSummary {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly caseCount: number;
  readonly results: readonly { name: string; pass: number; fail: number; error: number }[];
  readonly generated?: GeneratedSummary;
  readonly editedAt: number;
}

/** With its pages, the dataset as it was after journal entry `foldedThrough`. */
export interface BaseRecord extends Omit<DatasetContent, 'cases'> {
  readonly id: string;
  readonly foldedThrough: number;
  /** Differs when the same id is stored anew, whose journal then has nothing to do with the old. */
  readonly generation?: string;
  /** Its cases are a snapshot's, not pages of its own. */
  readonly frozen?: Frozen;
}

export interface PageRecord {
  readonly datasetId: string;
  readonly number: number;
  readonly cases: PackedCases;
}

export interface JournalRecord {
  readonly datasetId: string;
  /** With `parts`, it has only its assignments to the setup, which the parts have too. */
  readonly change: Change;
  readonly parts?: Parts;
}

/** Where the assignments of a large change are. */
export interface Parts {
  readonly id: string;
  readonly count: number;
  /** The places of those that were stored, and then left out of the change. */
  readonly without?: readonly number[];
}

interface PartRecord {
  readonly datasetId: string;
  readonly id: string;
  readonly number: number;
  readonly packed: PackedAssignments;
}

export interface VerdictRecord {
  readonly datasetId: string;
  readonly batch: PackedVerdicts;
}

/** What a dataset and something outside it last agreed on. */
export interface AncestorRecord {
  readonly datasetId: string;
  readonly name: string;
  /** The id of the hidden sheet that holds it. */
  readonly sheet: string;
  /** Where it came from, in the user's terms. */
  readonly label: string;
  readonly time: number;
}

interface LinkRecord {
  readonly datasetId: string;
  /** The suite's key. */
  readonly suite: string;
}

/** Something that a link must remember, such as its branch. */
export interface LinkNoteRecord {
  readonly datasetId: string;
  readonly key: string;
  readonly value: unknown;
}

export interface ShareRecord extends Share {
  readonly datasetId: string;
  /** This member's, for that server alone. */
  readonly token: string;
  /** The last journal entry that the stored updates include. */
  readonly position: number;
  readonly unsettled?: readonly string[];
  readonly unsent?: readonly string[];
}

interface ShareUpdateRecord {
  readonly datasetId: string;
  readonly document: string;
  readonly update: StoredUpdate;
}

/** A team server that this browser has joined, or begun to join. */
export interface TeamRecord {
  readonly server: string;
  readonly token: string;
  /** It joined by the owner's link, and so can share datasets there. */
  readonly isOwner?: boolean;
}

interface Tables {
  datasets: Table<DatasetRecord, string>;
  summaries: Table<DatasetSummary, string>;
  bases: Table<BaseRecord, string>;
  pages: Table<PageRecord, [string, number]>;
  journal: Table<JournalRecord, number>;
  changeParts: Table<PartRecord, [string, string, number]>;
  verdicts: Table<VerdictRecord, number>;
  evals: Table<Eval, string>;
  runs: Table<Run, string>;
  snapshots: Table<Snapshot, [string, string]>;
  snapshotPages: Table<SnapshotPage, [string, string]>;
  ancestors: Table<AncestorRecord, [string, string]>;
  links: Table<LinkRecord, string>;
  linkNotes: Table<LinkNoteRecord, [string, string]>;
  shares: Table<ShareRecord, string>;
  shareUpdates: Table<ShareUpdateRecord, number>;
  /** What the companions of a shared dataset's link must remember. */
  shareNotes: Table<LinkNoteRecord, [string, string]>;
  teams: Table<TeamRecord, string>;
  preferences: Table<unknown, string>;
}

interface TableRoles {
  /** The primary key and the indexes, as Dexie spells them. */
  readonly keys: string;
  /**
   * What a record is erased with. A sheet, frozen or not, has a `sheet` record under its own id,
   * and `sheet-part` records with that id as `datasetId`. A `dataset` record has a dataset's there.
   */
  readonly owner: 'sheet' | 'sheet-part' | 'dataset' | 'browser';
  /** A backup holds its `records` as they are, or holds the `sheet` that they add up to. */
  readonly inBackup: 'records' | 'sheet' | 'no';
}

const tables = {
  datasets: { keys: 'id', owner: 'sheet', inBackup: 'sheet' },
  summaries: { keys: 'id', owner: 'sheet', inBackup: 'sheet' },
  bases: { keys: 'id, frozen.datasetId', owner: 'sheet', inBackup: 'sheet' },
  pages: { keys: '[datasetId+number], datasetId', owner: 'sheet-part', inBackup: 'sheet' },
  journal: { keys: '++, datasetId, parts.id', owner: 'sheet-part', inBackup: 'sheet' },
  changeParts: { keys: '[datasetId+id+number], datasetId', owner: 'sheet-part', inBackup: 'sheet' },
  verdicts: { keys: '++, datasetId', owner: 'sheet-part', inBackup: 'sheet' },
  evals: { keys: 'id, datasetId', owner: 'dataset', inBackup: 'records' },
  runs: { keys: 'id, datasetId', owner: 'dataset', inBackup: 'records' },
  snapshots: { keys: '[datasetId+hash], datasetId', owner: 'dataset', inBackup: 'records' },
  snapshotPages: { keys: '[datasetId+hash], datasetId', owner: 'dataset', inBackup: 'records' },
  ancestors: { keys: '[datasetId+name], datasetId', owner: 'dataset', inBackup: 'no' },
  links: { keys: 'datasetId, &suite', owner: 'dataset', inBackup: 'no' },
  linkNotes: { keys: '[datasetId+key], datasetId', owner: 'dataset', inBackup: 'no' },
  shares: { keys: 'datasetId, &[server+dataset]', owner: 'dataset', inBackup: 'no' },
  shareUpdates: { keys: '++, datasetId', owner: 'dataset', inBackup: 'no' },
  shareNotes: { keys: '[datasetId+key], datasetId', owner: 'dataset', inBackup: 'no' },
  teams: { keys: 'server', owner: 'browser', inBackup: 'no' },
  preferences: { keys: '', owner: 'browser', inBackup: 'no' },
} as const satisfies Record<keyof Tables, TableRoles>;

type NameWith<Roles> = {
  [Name in keyof Tables]: (typeof tables)[Name] extends Roles ? Name : never;
}[keyof Tables];

export function tablesWith<Role extends keyof TableRoles, const Value extends TableRoles[Role]>(
  role: Role,
  value: Value,
): NameWith<Record<Role, Value>>[] {
  const names = Object.keys(tables) as NameWith<Record<Role, Value>>[];
  return names.filter((name) => (tables[name] as TableRoles)[role] === value);
}

export const database = new Dexie('goldsheet') as Dexie & Tables;

database
  .version(storageVersion)
  .stores(Object.fromEntries(Object.entries(tables).map(([name, { keys }]) => [name, keys])));

// Dexie opens a database newer than the one declared, and this code could then misread it.
database.on(
  'ready',
  () => {
    if (Math.floor(database.backendDB().version / 10) <= storageVersion) return;
    throw new Problem('A newer Goldsheet has upgraded the data here. Reload the page to use it.');
  },
  true,
);

interface Written {
  journal: JournalRecord;
  verdicts: VerdictRecord;
  summaries: DatasetSummary;
}

/**
 * Hands a record to the browser before returning, and resolves with its key once it is stored.
 * Dexie's own writes start a task later and never call `commit()`, so a reload can lose them.
 */
export function writeAtOnce<Store extends keyof Written>(
  store: Store,
  record: Written[Store],
): Promise<IDBValidKey> {
  return new Promise((resolve, reject) => {
    if (!database.isOpen()) throw new Error('The connection to the browser’s storage is closed.');
    const transaction = database.backendDB().transaction(store, 'readwrite');
    const request = transaction.objectStore(store).put(record);
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error('The write was aborted.'));
    transaction.commit();
  });
}

/** Calls back when the connection ends, as it does when site data is cleared or upgraded. */
export function watchConnection(onClosed: () => void): () => void {
  database.on('close', onClosed);
  return () => database.on('close').unsubscribe(onClosed);
}

export async function reconnect(): Promise<void> {
  database.close({ disableAutoOpen: false });
  await database.open();
}

/** Opening fails while site data is being cleared, and Dexie then gives that error for good. */
export async function reconnectIfFailed(): Promise<void> {
  if (database.hasFailed()) await reconnect();
}
