import type { LinkRequest, LinkStatus } from '#core/folder/link-status';
import {
  linkChannelName,
  type LinkMessage,
  type Question,
  type Report,
} from '#core/folder/link/messages';
import { changesCaseFile, mayBeShared } from '#core/folder/link/shared-edits';
import { newId } from '#core/model/ids';
import { messageOf, Problem } from '#core/model/problem';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { LinkWork } from '#workers/link-worker';
import LinkWorker from '../../workers/link-worker?worker';

interface Waiting extends Question {
  readonly settle: (failure?: string) => void;
}

const unknownStatus = { phase: 'reading', conflictCount: 0, conflicts: [], setAside: [] } as const;
const unlinked = 'This dataset is not linked to a folder.';

/** A tab's part in a link: it shows the status, passes requests on, and waits for its turn to run it. */
class LinkedTab {
  private readonly ended = new AbortController();
  private readonly channel: BroadcastChannel;
  private readonly waiting = new Map<string, Waiting>();
  private status: LinkStatus | undefined;
  private isBehind = false;
  /** Why no request can be answered any more. */
  private failure: string | undefined;
  /** This tab's edits that the link has yet to answer for. */
  private unsent = 0;

  constructor(
    private readonly workbench: Workbench,
    readonly suite: string,
  ) {
    const { sheet } = workbench;
    this.status = { ...unknownStatus, suite };
    this.channel = new BroadcastChannel(linkChannelName(sheet.id));
    this.channel.onmessage = ({ data }: MessageEvent<LinkMessage>) => {
      if (data.kind === 'report') this.onReport(data);
      if (data.kind === 'ready') for (const each of this.waiting.values()) this.post(each);
    };
    const unsubscribe = sheet.subscribe({
      onEdited: (assignments) => void (assignments.some(mayBeShared) && this.awaitSending()),
      onClosed: () => this.endIfDone(),
    });
    this.ended.signal.addEventListener('abort', unsubscribe);
    sheet.objection = (assignments) =>
      this.status?.readOnly && assignments.some(changesCaseFile) ? this.status.readOnly : undefined;
    this.channel.postMessage({ kind: 'hello' } satisfies LinkMessage);
    this.show();
    void this.runInTurn();
  }

  private async runInTurn(): Promise<void> {
    const { id } = this.workbench;
    const { signal } = this.ended;
    try {
      await navigator.locks.request(linkChannelName(id), { signal }, () =>
        withWorker<LinkWork, never>(
          new LinkWorker(),
          (api) => api.keepLink(id, this.suite),
          signal,
        ),
      );
    } catch (error) {
      if (signal.aborted) return;
      const problem = messageOf(error);
      this.status = { ...unknownStatus, suite: this.suite, phase: 'paused', problem };
      this.fail(problem);
      this.show();
    }
  }

  async ask(request?: LinkRequest): Promise<void> {
    const { signal } = this.ended;
    await this.workbench.sheet.whenSaved(signal);
    if (this.failure !== undefined) throw new Problem(this.failure);
    const failure = await new Promise<string | undefined>((settle) => {
      const question = { id: newId(), request, settle };
      this.waiting.set(question.id, question);
      this.post(question);
    });
    if (failure !== undefined) throw new Problem(failure);
  }

  private post({ id, request }: Question): void {
    this.channel.postMessage({ kind: 'question', id, request } satisfies LinkMessage);
  }

  /** The status never says that all is written while this tab's edit is on its way. */
  private async awaitSending(): Promise<void> {
    // The link's read then waits behind the write, and not for the page to be painted.
    this.workbench.sheet.persistence.announceEarly();
    if (this.unsent++ === 0) this.show();
    await this.ask().catch(() => undefined);
    this.unsent--;
    this.show();
    this.endIfDone();
  }

  private onReport({ status, isBehind, answer }: Report): void {
    this.status = status;
    this.isBehind = isBehind;
    // Each change of the view state costs the page time, and the answer to the edit is soon to come.
    if (this.unsent === 0 || (status?.phase !== 'idle' && status?.phase !== 'writing')) this.show();
    if (answer) {
      this.waiting.get(answer.id)?.settle(answer.failure);
      this.waiting.delete(answer.id);
    }
    this.endIfDone();
  }

  private show(): void {
    const { status, workbench } = this;
    const link =
      this.unsent > 0 && status?.phase === 'idle'
        ? { ...status, phase: 'writing' as const }
        : status;
    if (JSON.stringify(link) !== JSON.stringify(workbench.state.link)) workbench.set({ link });
  }

  private fail(failure: string): void {
    this.failure = failure;
    for (const { settle } of this.waiting.values()) settle(failure);
    this.waiting.clear();
  }

  /** The link outlasts its sheet until the sheet's edits are in the folder. */
  private endIfDone(): void {
    if (this.workbench.sheet.isClosed && this.unsent === 0 && !this.isBehind) this.end();
  }

  end(): void {
    this.ended.abort();
    this.channel.close();
    this.fail(unlinked);
    this.status = this.workbench.sheet.objection = undefined;
    this.show();
  }
}

const tabs = new WeakMap<Sheet, LinkedTab>();

/** Joins the sheet's link to that suite or, with none, leaves it. */
export function setLink(workbench: Workbench, suite: string | undefined): void {
  const { sheet } = workbench;
  if (tabs.get(sheet)?.suite === suite) return;
  tabs.get(sheet)?.end();
  tabs.delete(sheet);
  if (suite !== undefined && !sheet.isClosed) tabs.set(sheet, new LinkedTab(workbench.of(), suite));
}

/** Resolves when it is done, in whichever tab has the link, and rejects with why it was not. */
export async function askLink({ sheet }: Workbench, request: LinkRequest): Promise<void> {
  const tab = tabs.get(sheet);
  if (!tab) throw new Problem(unlinked);
  sheet.finishTyping();
  await tab.ask(request);
}
