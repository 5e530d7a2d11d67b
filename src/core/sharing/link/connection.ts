import { WebSocketStatus, type HocuspocusProvider } from '@hocuspocus/provider';
import { documentName, mayWriteNamed, partNamed, type Member } from '../documents';
import type { SharedDataset } from '../shared-dataset';
import { dataVersion } from '../format/shared-document';
import { TeamApi, type TeamRefusal } from '../protocol/team-api';
import { TeamSocket } from '../protocol/team-socket';

export interface Network {
  readonly fetch: typeof fetch;
  readonly WebSocket: typeof WebSocket;
  /** Before trying again. */
  readonly delayMs?: number;
}

export interface ServerAccess {
  readonly server: string;
  readonly token: string;
}

interface ConnectionListener {
  /** It has opened or closed, or a document has caught up or fallen behind. */
  onChange(): void;
  /** On connecting, and whenever the list changes. The documents know them already. */
  onMembers?(members: readonly Member[]): void;
  onRefusal(refusal: TeamRefusal): void;
  /** The server has lost a member whose document is open, and will refuse this connection. */
  onOutdated(): void;
}

export function apiFor({ server, token }: ServerAccess, network: Network): TeamApi {
  return new TeamApi({ server, token, dataVersion }, network.fetch);
}

/** Keeps all of a dataset's documents in step with the server, and reconnects by itself. */
export class Connection {
  /** Whether the server has taken this member in, since the socket last opened. */
  isOpen = false;
  /** Whether it has closed, or failed to open, at least once. */
  hasFailed = false;
  private readonly socket: TeamSocket;
  private readonly providers = new Map<string, HocuspocusProvider>();

  constructor(
    private readonly access: ServerAccess & { readonly dataset: string },
    private readonly shared: SharedDataset,
    { WebSocket, delayMs }: Network,
    private readonly listener: ConnectionListener,
  ) {
    this.socket = new TeamSocket({
      ...access,
      dataVersion,
      WebSocket,
      delayMs,
      onMembers: (members) => this.onMembers(members),
      onRefusal: (refusal) => listener.onRefusal(refusal),
    });
    this.socket.on('status', ({ status }: { status: WebSocketStatus }) => {
      if (status !== WebSocketStatus.Disconnected) return;
      this.isOpen = false;
      this.hasFailed = true;
      listener.onChange();
    });
  }

  /** Unset until it first opens. */
  get awareness(): HocuspocusProvider['awareness'] | undefined {
    return this.providers.get(documentName(this.access.dataset, { kind: 'setup' }))?.awareness;
  }

  /** The documents hold all that the server had when it opened. */
  get hasArrived(): boolean {
    return this.isOpen && [...this.providers.values()].every(({ synced }) => synced);
  }

  /** It has also stored all that this member may send. After a restore, others send the rest. */
  isSyncedFor(me: Member): boolean {
    const isAhead = ([name, provider]: [string, HocuspocusProvider]): boolean =>
      provider.hasUnsyncedChanges && mayWriteNamed(me, name);
    return this.hasArrived && ![...this.providers].some(isAhead);
  }

  connect(): void {
    if (this.socket.status === WebSocketStatus.Disconnected) void this.socket.connect();
  }

  drop(): void {
    this.socket.drop();
  }

  disconnect(): void {
    this.socket.disconnect();
    this.drop();
  }

  close(): void {
    for (const provider of this.providers.values()) provider.destroy();
    this.socket.destroy();
    this.isOpen = false;
  }

  // Only now, since a provider that is attached to a closed socket opens one more.
  private onMembers(members: readonly Member[]): void {
    this.shared.setMembers(members);
    for (const [name, document] of this.shared.documents) {
      const part = partNamed(name)?.part;
      // A server that was restored from a backup can lack a member, and refuses their document.
      const isLost = part?.kind === 'answers' && !members.some(({ id }) => id === part.member);
      if (isLost && this.providers.has(name)) return this.listener.onOutdated();
      if (!part || isLost || this.providers.has(name)) continue;
      const provider = this.socket.provide(part, document);
      for (const event of ['synced', 'unsyncedChanges'])
        provider.on(event, () => this.listener.onChange());
      this.providers.set(name, provider);
    }
    this.isOpen = true;
    this.listener.onMembers?.(members);
    this.listener.onChange();
  }
}
