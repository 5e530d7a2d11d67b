// Reading another dataset, and storing many cases in it, would each freeze the page.
import { expose } from 'comlink';
import type { NewCase } from '#core/commands/cases';
import type { Assignment } from '#core/model/change';
import type { CaseId, RaterId } from '#core/model/dataset';
import { withFollowing } from '#core/model/edits/following';
import { distinctName } from '#core/model/names';
import { atOnce } from '#core/model/lists/steps';
import { takeBack } from '#core/model/edits/take-back';
import type { Parcel } from '#core/sending/parcel';
import { datasetFrom, receiveCases } from '#core/sending/receive';
import { createDataset } from '#storage/datasets';
import { draftToEdit, storeEdit } from '#storage/edit-stored';
import { describeStorageFailure } from '#storage/failures';

export type Target = { readonly id: string } | { readonly newName: string };

export interface Receipt {
  readonly id: string;
  readonly name: string;
  readonly firstCase?: CaseId;
  readonly added: number;
  readonly skipped?: number;
  readonly newColumns?: readonly string[];
  /** The assignments to undo, as JSON, which the page holds without reading. Unset for a new dataset. */
  readonly step?: readonly Blob[];
}

const cases: NewCase[] = [];
const assignmentsInBlob = 100;

function packed(assignments: readonly Assignment[]): Blob[] {
  const blobs: Blob[] = [];
  for (let at = 0; at < assignments.length; at += assignmentsInBlob)
    blobs.push(new Blob([JSON.stringify(assignments.slice(at, at + assignmentsInBlob))]));
  return blobs;
}

async function deliver(
  parcel: Parcel,
  target: Target,
  author: RaterId,
  beforeWriting: () => Promise<void>,
): Promise<Receipt> {
  if ('newName' in target) {
    let name = target.newName;
    const content = datasetFrom(parcel, name);
    await beforeWriting();
    const id = await createDataset(content, {
      nameAmong: (taken) => (name = distinctName(name, taken)),
    });
    return { id, name, added: parcel.cases.length };
  }
  const { id } = target;
  const draft = await draftToEdit(id);
  const { label, ids, skipped, newColumns, ...edit } = receiveCases(draft, parcel);
  const assignments = atOnce(withFollowing(draft, draft.apply(edit.assignments)));
  const step = packed(assignments);
  await beforeWriting();
  await storeEdit(id, draft, { label, assignments }, author);
  const { name } = draft.settings;
  return { id, name, firstCase: ids[0], added: ids.length, skipped, newColumns, step };
}

const sendingWork = {
  addCases(page: readonly NewCase[]): void {
    for (const each of page) cases.push(each);
  },

  /** Sends the cases that were added. Until `beforeWriting` is called, nothing has been stored. */
  deliver(
    setup: Omit<Parcel, 'cases'>,
    target: Target,
    author: RaterId,
    beforeWriting: () => Promise<void>,
  ): Promise<Receipt> {
    return deliver({ ...setup, cases }, target, author, beforeWriting).catch((cause: unknown) => {
      // The cause of a storage error does not reach the page.
      throw new Error(describeStorageFailure(cause), { cause });
    });
  },

  /** Returns whether all of it was undone: what has been changed since stays. */
  async undo(id: string, step: readonly Blob[], author: RaterId): Promise<boolean> {
    const draft = await draftToEdit(id);
    const pages: Assignment[][] = [];
    for (const blob of step) pages.push(JSON.parse(await blob.text()) as Assignment[]);
    const { assignments, isPartial } = atOnce(takeBack(draft, pages.flat()));
    await storeEdit(id, draft, { label: 'take back sent cases', assignments }, author);
    return !isPartial;
  },
};
export type SendingWork = typeof sendingWork;

expose(sendingWork);
