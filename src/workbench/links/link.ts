import type { LinkRequest, LinkStatus } from '#core/folder/link-status';
import { linkChannelName, type FolderReport } from '#core/folder/link/messages';
import { changesCaseFile, mayBeShared } from '#core/folder/link/shared-edits';
import { Problem } from '#core/model/problem';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { LinkWork } from '#workers/link-worker';
import LinkWorker from '../../workers/link-worker?worker';
import { LinkClient } from './link-client';

const unknownStatus = { phase: 'reading', conflictCount: 0, conflicts: [], setAside: [] } as const;
const unlinked = 'This dataset is not linked to a folder.';

/** A tab's part in a folder's link: it shows the status and passes requests on. */
class LinkedTab {
  private readonly client: LinkClient<LinkRequest, FolderReport>;
  private status: LinkStatus | undefined;
  private isBehind = false;
  /** This tab's edits that the link has yet to answer for. */
  private unsent = 0;

  constructor(
    private readonly workbench: Workbench,
    readonly suite: string,
  ) {
    const { sheet } = workbench;
    this.status = { ...unknownStatus, suite };
    this.client = new LinkClient(linkChannelName(sheet.id), {
      keep: (signal) =>
        withWorker<LinkWork, never>(
          new LinkWorker(),
          (api) => api.keepLink(sheet.id, suite),
          signal,
        ),
      onReport: (report) => this.onReport(report),
      onFailure: (problem) => {
        this.status = { ...unknownStatus, suite, phase: 'paused', problem };
        this.show();
      },
    });
    const unsubscribe = sheet.subscribe({
      onEdited: (assignments) => void (assignments.some(mayBeShared) && this.awaitSending()),
      onClosed: () => this.endIfDone(),
    });
    this.client.signal.addEventListener('abort', unsubscribe);
    sheet.objections.folder = (assignments) =>
      this.status?.readOnly && assignments.some(changesCaseFile) ? this.status.readOnly : undefined;
    this.show();
  }

  async ask(request?: LinkRequest): Promise<void> {
    await this.workbench.sheet.whenSaved(this.client.signal);
    await this.client.ask(request);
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

  private onReport({ status, isBehind }: FolderReport): void {
    this.status = status;
    this.isBehind = isBehind;
    // Each change of the view state costs the page time, and the answer to the edit is soon to come.
    if (this.unsent === 0 || (status?.phase !== 'idle' && status?.phase !== 'writing')) this.show();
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

  /** The link outlasts its sheet until the sheet's edits are in the folder. */
  private endIfDone(): void {
    if (this.workbench.sheet.isClosed && this.unsent === 0 && !this.isBehind) this.end();
  }

  end(): void {
    this.client.end(unlinked);
    this.status = this.workbench.sheet.objections.folder = undefined;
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
