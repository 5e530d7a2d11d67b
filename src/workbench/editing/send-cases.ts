import { proxy, type Remote } from 'comlink';
import type { NewCase } from '#core/commands/cases';
import type { Case, CaseId } from '#core/model/dataset';
import { counted, listSome } from '#core/model/wording';
import { withoutClosing } from '#core/sending/closing';
import { wholeCase, type Parcel, type Postmark } from '#core/sending/parcel';
import { receiveCases, unsentCases } from '#core/sending/receive';
import { withoutTeammatesAnswers } from '#core/sharing/permissions';
import { database } from '#storage/database';
import { moveToTrash } from '#workbench/session/datasets';
import { runAppJob } from '#workbench/session/jobs';
import { notify } from '#workbench/session/notices';
import { inSlices, nextTask } from '#workbench/session/slices';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { Receipt, SendingWork, Target } from '#workers/sending-worker';
import SendingWorker from '../../workers/sending-worker?worker';

export type { Target };

/** A parcel whose cases are made as they are asked for. */
export interface Outgoing extends Omit<Parcel, 'cases'> {
  readonly cases: Iterable<NewCase>;
}

export function postmarkOf({ sheet }: Workbench): Postmark {
  return { dataset: sheet.name, datasetId: sheet.id, date: new Date().toISOString() };
}

export function outgoingCases(
  workbench: Workbench,
  chosen: readonly Case[],
  cutsClosing: boolean,
): Outgoing {
  const { settings, columns, criteria } = workbench.draft;
  const postmark = postmarkOf(workbench);
  function* cases(): Generator<NewCase> {
    for (const each of chosen) yield wholeCase(cutsClosing ? withoutClosing(each) : each, postmark);
  }
  return { settings, columns, criteria, cases: cases() };
}

interface Sending {
  readonly signal: AbortSignal;
  /** Is told how many cases have been copied. */
  readonly report: (done: number) => void;
  readonly open: (from: Workbench, dataset: string, testCase?: CaseId) => void;
}

const casesInMessage = 20;

/** Once the worker has begun to write, cancelling is too late, and the outcome is told. */
function deliver(
  { cases, ...setup }: Outgoing,
  target: Target,
  { viewer }: Workbench,
  { signal, report }: Sending,
): Promise<Receipt> {
  const stop = new AbortController();
  const cancel = (): void => stop.abort();
  signal.addEventListener('abort', cancel);
  const task = async (api: Remote<SendingWork>): Promise<Receipt> => {
    let done = 0;
    // Posting is the slow part, so it is what the slices time.
    function* posted(): Generator<number> {
      let page: NewCase[] = [];
      for (const each of cases) {
        if (page.push(each) < casesInMessage) continue;
        void api.addCases(page);
        yield (done += page.length);
        page = [];
      }
      void api.addCases(page);
    }
    await inSlices(posted(), signal, () => report(done));
    const beforeWriting = (): Promise<void> =>
      Promise.resolve(signal.removeEventListener('abort', cancel));
    return api.deliver(setup, target, viewer, proxy(beforeWriting));
  };
  return withWorker(new SendingWorker(), task, stop.signal);
}

const casesInEdit = 500;

/** One undo step, made of small edits so that the page can paint. Cancelling takes them back. */
async function deliverHere(
  outgoing: Outgoing,
  { sheet }: Workbench,
  { signal, report }: Sending,
): Promise<Receipt> {
  const slices: NewCase[][] = [];
  await inSlices(outgoing.cases, signal, (slice) => slices.push(slice));
  const retract = sheet.checkpoint();
  const parcel = { ...outgoing, cases: slices.flat() };
  const fresh = unsentCases(sheet.draft, parcel);
  const pageAt = (at: number): NewCase[] => fresh.slice(at, at + casesInEdit);
  const { assignments, ids, newColumns } = receiveCases(sheet.draft, parcel, pageAt(0));
  const label = `receive ${counted(fresh.length, 'case')}`;
  const extend = sheet.beginStep(
    () => ({ label, assignments }),
    () => undefined,
  );
  try {
    for (let at = casesInEdit; at < fresh.length; at += casesInEdit) {
      report(at);
      await nextTask();
      signal.throwIfAborted();
      extend((draft) => receiveCases(draft, parcel, pageAt(at)));
    }
  } catch (error) {
    retract();
    throw error;
  }
  const [added, skipped] = [fresh.length, parcel.cases.length - fresh.length];
  return { id: sheet.id, name: sheet.name, firstCase: ids[0], added, skipped, newColumns };
}

function undoDelivery({ id, name, step }: Receipt, { viewer }: Workbench): Promise<void> {
  return runAppJob('Undoing', async () => {
    if (!step) {
      await moveToTrash(id);
      return notify({ text: `Moved “${name}” to the trash.` });
    }
    const isWhole = await withWorker(new SendingWorker(), (api: Remote<SendingWork>) =>
      api.undo(id, step, viewer),
    );
    const rest = isWhole ? '' : ', apart from what has been changed since';
    notify({ text: `Took back what was sent to “${name}”${rest}.` });
  });
}

function describe(
  { name, added, skipped = 0, newColumns = [] }: Receipt,
  lacksAnswers: boolean,
): string {
  const sentences = [
    `Added ${counted(added, 'case')} to “${name}”.`,
    skipped > 0 && `Skipped ${counted(skipped, 'case')} sent there before.`,
    newColumns.length > 0 && `New there: ${listSome(newColumns)}.`,
    lacksAnswers && 'Other members’ answers were not copied: only they can answer there.',
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Adds all of the cases that are new to the target, or throws and adds none. */
export async function sendCases(
  workbench: Workbench,
  { cases, ...setup }: Outgoing,
  target: Target,
  sending: Sending,
): Promise<void> {
  const share = 'id' in target ? await database.shares.get(target.id) : undefined;
  let lacksAnswers = false;
  function* admitted(): Generator<NewCase> {
    for (const each of cases) {
      const copy = withoutTeammatesAnswers(each as Case, share);
      lacksAnswers ||= copy !== each;
      yield copy;
    }
  }
  const outgoing = { ...setup, cases: admitted() };
  if ('id' in target && target.id === workbench.id) {
    const receipt = await deliverHere(outgoing, workbench, sending);
    workbench.setPreferences({ sendTarget: target.id });
    return workbench.offerUndo(describe(receipt, lacksAnswers), [
      { label: 'Open', run: () => sending.open(workbench, target.id, receipt.firstCase) },
    ]);
  }
  const receipt = await deliver(outgoing, target, workbench, sending);
  workbench.setPreferences({ sendTarget: receipt.id });
  notify({
    text: describe(receipt, lacksAnswers),
    actions: [
      { label: 'Undo', run: () => void undoDelivery(receipt, workbench) },
      { label: 'Open', run: () => sending.open(workbench, receipt.id, receipt.firstCase) },
    ],
  });
}
