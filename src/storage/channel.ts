import type { JournalEntry } from '#core/model/edits/replica';

// A message says which dataset moved; whoever cares reads the rest from the database.
const channelName = 'goldsheet';

/** A stored entry that directly follows entry `after`. It spares a tab that is there the reading. */
export interface JournalTail {
  readonly after: number;
  readonly entry: JournalEntry;
}

type Moved = [datasetId: string, tail?: JournalTail];

export interface TabChannel {
  announce(...moved: Moved): void;
  close(): void;
}

/** A channel hears every other one, in this tab too, but not itself. */
export function openChannel(onMoved?: (...moved: Moved) => void): TabChannel {
  const channel = new BroadcastChannel(channelName);
  channel.onmessage = (event: MessageEvent<Moved>) => onMoved?.(...event.data);
  let isOpen = true;
  return {
    // A write can end after its dataset has closed, and other tabs must still hear of it.
    announce: (...moved) => (isOpen ? channel.postMessage(moved) : announce(moved[0])),
    close: () => {
      isOpen = false;
      channel.close();
    },
  };
}

export function announce(datasetId: string): void {
  const channel = openChannel();
  channel.announce(datasetId);
  channel.close();
}

/** Hears of datasets being linked and unlinked, and not of each of their edits. */
export function openLinkChannel(onChanged?: (datasetId: string) => void): BroadcastChannel {
  const channel = new BroadcastChannel(`${channelName}-links`);
  channel.onmessage = (event: MessageEvent<string>) => onChanged?.(event.data);
  return channel;
}

export function announceLink(datasetId: string): void {
  const channel = openLinkChannel();
  channel.postMessage(datasetId);
  channel.close();
}
