// A message says only which dataset moved; whoever cares reads the rest from the database.
const channelName = 'goldsheet';

export interface TabChannel {
  announce(datasetId: string): void;
  close(): void;
}

/** A channel hears every other one, in this tab too, but not itself. */
export function openChannel(onMoved?: (datasetId: string) => void): TabChannel {
  const channel = new BroadcastChannel(channelName);
  channel.onmessage = (event: MessageEvent<string>) => onMoved?.(event.data);
  let isOpen = true;
  return {
    // A write can end after its dataset has closed, and other tabs must still hear of it.
    announce: (datasetId) => (isOpen ? channel.postMessage(datasetId) : announce(datasetId)),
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
