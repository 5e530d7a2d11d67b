import {
  HocuspocusProvider,
  HocuspocusProviderWebsocket,
  WebSocketStatus,
} from '@hocuspocus/provider';
import type * as Y from 'yjs';
import { documentName, type Member, type Part } from '../documents';
import { TeamRefusal, type TeamAccess } from './team-api';
import { socketProtocol, type Notice } from './team-notices';

interface TeamSocketOptions extends TeamAccess {
  readonly dataset: string;
  readonly WebSocket: typeof WebSocket;
  readonly onMembers: (members: readonly Member[]) => void;
  /** Unless it is temporary, the socket stays closed until `connect` is called. */
  readonly onRefusal: (refusal: TeamRefusal) => void;
  /** Before reconnecting. */
  readonly delayMs?: number;
}

type Received = Parameters<HocuspocusProviderWebsocket['onMessage']>[0];
type Closed = Parameters<HocuspocusProviderWebsocket['onClose']>[0];

const messageTooBig = 1009;

/** Awareness ignores a clock that it has seen, so everyone would stay unseen for up to 15 s. */
function renewPresenceOnReconnecting(provider: HocuspocusProvider): void {
  const { awareness } = provider;
  if (!awareness) return;
  provider.on('close', () => {
    for (const client of awareness.meta.keys()) {
      if (client !== awareness.clientID) awareness.meta.delete(client);
    }
    awareness.setLocalState(awareness.getLocalState());
  });
}

/** Hocuspocus sends everyone's presence back to the server: 400 messages for 20 members' moves. */
class QuietProvider extends HocuspocusProvider {
  override awarenessUpdateHandler(changes: Record<string, number[]>, origin: unknown): void {
    const own = this.document.clientID;
    if (Object.values(changes).some((clients) => clients.includes(own)))
      super.awarenessUpdateHandler({ added: [], updated: [own], removed: [] }, origin);
  }
}

/** One member's WebSocket, which carries all of a dataset's documents. */
export class TeamSocket extends HocuspocusProviderWebsocket {
  private readonly provided = new Set<string>();

  constructor(private readonly options: TeamSocketOptions) {
    const { server, dataset, token, dataVersion, delayMs = 1000 } = options;
    super({
      url: `${server.replace(/^http/, 'ws')}/api/datasets/${encodeURIComponent(dataset)}/socket`,
      delay: delayMs,
      minDelay: delayMs,
      maxDelay: 5 * delayMs,
      WebSocketPolyfill: class extends options.WebSocket {
        constructor(url: string) {
          super(url, [socketProtocol, String(dataVersion), token]);
        }
      },
    });
  }

  /**
   * While the provider is `synced` and has no unsynced changes, the server has stored all that
   * the document holds. Never call `forceSync`, which resets that count.
   * Only the setup has presence, whose state must have `member: ID`.
   */
  provide(part: Part, document: Y.Doc): HocuspocusProvider {
    const name = documentName(this.options.dataset, part);
    // A second provider would count the first one's acknowledgements as its own.
    if (this.provided.has(name)) throw new Error(`To open ${name} again, make a new socket.`);
    this.provided.add(name);
    const provider = new QuietProvider({
      websocketProvider: this,
      name,
      document,
      awareness: part.kind === 'setup' ? undefined : null,
    });
    renewPresenceOnReconnecting(provider);
    provider.attach();
    return provider;
  }

  /**
   * Hocuspocus would queue offline updates, reset its count on connecting, and then send them.
   * Their acknowledgements would be taken for those of edits not yet stored. The handshake
   * carries them anyway.
   */
  override send(message: unknown): void {
    if (this.webSocket && this.webSocket.readyState === this.webSocket.OPEN) super.send(message);
  }

  /** Closes without waiting for an answer, which a lost network would not bring. */
  drop(): void {
    if (this.webSocket) this.emit('close', { event: { code: 1000, reason: '' } });
  }

  /** Hocuspocus would give up on a silent connection without telling the providers. */
  override checkConnection(): void {
    const silence = this.lastMessageReceived && Date.now() - this.lastMessageReceived;
    if (silence > this.configuration.messageReconnectTimeout) this.drop();
  }

  /** A close before the first message leaves two rounds of attempts, and the later one is not needed. */
  override async createWebSocketConnection(): Promise<unknown> {
    return this.status === WebSocketStatus.Connected
      ? undefined
      : super.createWebSocketConnection();
  }

  override onMessage(event: Received): void {
    if (typeof event.data !== 'string') return super.onMessage(event);
    this.resolveConnectionAttempt();
    this.lastMessageReceived = Date.now();
    const notice = JSON.parse(event.data) as Notice;
    if (notice.kind === 'members') this.options.onMembers(notice.members);
    if (notice.kind === 'refused') this.refused(new TeamRefusal(notice.reason, notice.message));
  }

  override onClose(closed: Closed): void {
    if (closed.event.code === messageTooBig) {
      this.refused(new TeamRefusal('tooLarge', 'One edit holds more than the server accepts.'));
    }
    // Hocuspocus's own timer would reconnect even if the socket is stopped or destroyed meanwhile.
    if (this.shouldConnect && !this.cancelWebsocketRetry) {
      const reconnect = (): void => void (this.shouldConnect && this.connect());
      const timer = setTimeout(reconnect, this.configuration.delay);
      this.cancelWebsocketRetry = () => clearTimeout(timer);
    }
    super.onClose(closed);
  }

  private refused(refusal: TeamRefusal): void {
    if (!refusal.isTemporary) this.shouldConnect = false;
    this.options.onRefusal(refusal);
  }
}
