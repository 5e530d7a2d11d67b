// What the tabs of a shared dataset and the worker that has its link tell each other.
import type { LinkMessage } from '#core/folder/link/messages';
import type { LinkState, ShareRequests, Whereabouts } from './status';

export const shareChannelName = (datasetId: string): string => `goldsheet-share-${datasetId}`;

/** A tab holds this lock while it shows the dataset, so that the link can tell when it is gone. */
export const tabLockName = (tab: string): string => `goldsheet-share-tab-${tab}`;

export interface ShareRequest {
  readonly name: keyof ShareRequests;
  readonly given: readonly unknown[];
}

export interface ShareReport {
  /** Only what has changed. Unset while the dataset is in the trash, or no longer shared. */
  readonly state?: Partial<LinkState>;
}

export type ShareMessage =
  | LinkMessage<ShareRequest, ShareReport>
  /** Chromium tells no worker of this. */
  | { readonly kind: 'offline' | 'online' }
  | { readonly kind: 'whereabouts'; readonly tab: string; readonly whereabouts: Whereabouts };
