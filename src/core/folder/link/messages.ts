// What the tabs of a linked dataset and the worker that has its link tell each other.
import type { LinkRequest, LinkStatus } from '../link-status';

export const linkChannelName = (datasetId: string): string => `goldsheet-link-${datasetId}`;

export interface Question {
  readonly id: string;
  /** Unset, the tab only waits until what it has stored is sent, or cannot be. */
  readonly request?: LinkRequest;
}

export interface Report {
  /** Unset while the dataset is in the trash, or no longer linked. */
  readonly status: LinkStatus | undefined;
  readonly isBehind: boolean;
  readonly answer?: { readonly id: string; readonly failure?: string };
}

export type LinkMessage =
  | ({ readonly kind: 'question' } & Question)
  | ({ readonly kind: 'report' } & Report)
  /** A tab has opened the dataset. */
  | { readonly kind: 'hello' }
  /** A worker has taken the link over, and knows of no question from before. */
  | { readonly kind: 'ready' };
