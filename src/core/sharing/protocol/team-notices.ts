import type { Member } from '../documents';
import type { RefusalReason } from './team-api';

/** What the server tells a socket beside its documents. Notices are text, and Hocuspocus is binary. */
export type Notice =
  /** On connecting, and whenever the list changes. */
  | { readonly kind: 'members'; readonly members: readonly Member[] }
  /** The socket closes next. */
  | { readonly kind: 'refused'; readonly reason: RefusalReason; readonly message: string }
  /** A provider reconnects after 30 s of silence, and a page cannot see pings. */
  | { readonly kind: 'alive' };

/** A page can set no header on a WebSocket, so its data version and token follow as subprotocols. */
export const socketProtocol = 'goldsheet';
