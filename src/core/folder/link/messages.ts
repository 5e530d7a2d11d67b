// What the tabs of a linked dataset and the worker that has its link tell each other.
import type { LinkRequest, LinkStatus } from '../link-status';

export const linkChannelName = (datasetId: string): string => `goldsheet-link-${datasetId}`;

export interface Question<Request> {
  readonly id: string;
  /** Unset, the tab only waits until what it has stored is sent, or cannot be. */
  readonly request?: Request;
}

export interface Answer {
  readonly id: string;
  readonly reply?: unknown;
  readonly failure?: string;
}

export type LinkMessage<Request, Report> =
  | ({ readonly kind: 'question' } & Question<Request>)
  | ({ readonly kind: 'report'; readonly answer?: Answer } & Report)
  /** A tab has opened the dataset. */
  | { readonly kind: 'hello' }
  /** A worker has taken the link over, and knows of no question from before. */
  | { readonly kind: 'ready' };

export interface FolderReport {
  /** Unset while the dataset is in the trash, or no longer linked. */
  readonly status: LinkStatus | undefined;
  readonly isBehind: boolean;
}

export type FolderMessage = LinkMessage<LinkRequest, FolderReport>;
