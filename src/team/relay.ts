import { Redis } from '@hocuspocus/extension-redis';
import type {
  afterLoadDocumentPayload,
  afterUnloadDocumentPayload,
  Document,
  Hocuspocus,
  onAwarenessUpdatePayload,
} from '@hocuspocus/server';
import { unescape } from 'node:querystring';
import type { Duplex } from 'node:stream';
import { messageOf, Problem } from '#core/model/problem';

interface RelayListeners {
  /** Another instance has changed a dataset or its members. */
  readonly onChanged: (dataset: string) => void;
  readonly log: (line: string) => void;
}

const prefix = 'goldsheet';
/** No document has this name. */
const changes = `${prefix}:changed`;
const pingMs = 2000;

/** What Redis fails to carry is read from the store instead. */
function leaveToStore(): void {}

function addressOf(url: string): URL {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (address?.hostname && /^rediss?:$/.test(address.protocol)) return address;
  throw new Problem('--redis takes an address like redis://USER:PASSWORD@HOST:6379.');
}

/**
 * Hocuspocus's Redis extension, made to outlive Redis. As it comes, a failed command ends the
 * process, and no document opens until Redis is back.
 */
export class Relay extends Redis {
  /** For messages, so without a password. */
  private readonly name: string;
  private isOut = false;
  private pings?: NodeJS.Timeout;

  constructor(
    url: string,
    private readonly listeners: RelayListeners,
  ) {
    const { protocol, host, hostname, port, username, password } = addressOf(url);
    super({
      prefix,
      host: hostname.replace(/^\[|\]$/g, ''),
      port: Number(port || 6379),
      options: {
        username: unescape(username),
        password: unescape(password),
        tls: protocol === 'rediss:' ? {} : undefined,
        lazyConnect: true,
        commandTimeout: 10_000,
        disconnectTimeout: 100,
        // Nothing piles up during an outage: `rejoin` starts afresh after it.
        enableOfflineQueue: false,
        maxRetriesPerRequest: 0,
        autoResubscribe: false,
      },
    });
    this.name = `${protocol}//${host}`;

    // The extension catches nothing in publishing or in receiving.
    const publish = this.pub.publish.bind(this.pub);
    this.pub.publish = (channel, message) => publish(channel, message).catch(() => 0);
    const [receive] = this.sub.listeners('messageBuffer') as [(...args: Buffer[]) => Promise<void>];
    this.sub.removeAllListeners('messageBuffer');
    this.sub.on('messageBuffer', (channel: Buffer, message: Buffer) => {
      if (channel.toString() === changes) listeners.onChanged(message.toString());
      else receive(channel, message).catch(leaveToStore);
    });
  }

  get isUp(): boolean {
    return this.pub.status === 'ready' && this.sub.status === 'ready';
  }

  /** Fails if Redis cannot be used now, since that is most likely a wrong address. */
  async connect(hocuspocus: Hocuspocus): Promise<void> {
    this.instance = hocuspocus;
    const clients = [this.pub, this.sub];
    let cause: unknown;
    for (const client of clients) client.on('error', (error: unknown) => (cause ??= error));
    try {
      await Promise.all(clients.map((client) => client.connect()));
      await this.sub.subscribe(changes);
    } catch (error) {
      await this.onDestroy();
      throw new Problem(`Cannot use Redis at ${this.name}: ${messageOf(cause ?? error)}`);
    }
    // Not through `configure`, which would add Hocuspocus's own hooks a second time.
    hocuspocus.configuration.extensions.push(this);
    for (const client of clients) {
      client.on('ready', () => this.rejoin()).on('reconnecting', () => this.noteOutage());
    }
    // Only a command that goes unanswered shows that a connection has died silently.
    this.pings = setInterval(() => {
      for (const client of clients) {
        const { stream } = client as { stream: Duplex };
        if (client.status === 'ready') client.ping().catch(() => stream.destroy());
      }
    }, pingMs);
  }

  announce(dataset: string): void {
    void this.pub.publish(changes, dataset);
  }

  override afterLoadDocument(payload: afterLoadDocumentPayload): Promise<void> {
    super.afterLoadDocument(payload).catch(leaveToStore);
    return Promise.resolve();
  }

  override afterUnloadDocument({ documentName }: afterUnloadDocumentPayload): Promise<void> {
    if (!this.instance.documents.has(documentName)) {
      this.sub.unsubscribe(`${prefix}:${documentName}`).catch(leaveToStore);
    }
    return Promise.resolve();
  }

  /** The extension is silent for a document with no connections, so the last to leave would stay on show. */
  override onAwarenessUpdate(payload: onAwarenessUpdatePayload): Promise<number | undefined> {
    const connections = { value: { size: 1 } };
    const document = Object.create(payload.document, { connections }) as Document;
    return super.onAwarenessUpdate({ ...payload, document });
  }

  // These lock and delay around Hocuspocus's storing of whole documents, which is not used.
  override async onStoreDocument(): Promise<void> {}
  override async afterStoreDocument(): Promise<void> {}
  override async beforeUnloadDocument(): Promise<void> {}

  override onDestroy(): Promise<void> {
    clearInterval(this.pings);
    this.pub.disconnect();
    this.sub.disconnect();
    return Promise.resolve();
  }

  private noteOutage(): void {
    if (!this.isOut) this.listeners.log(`Redis at ${this.name} is out of reach.`);
    this.isOut = true;
  }

  private rejoin(): void {
    if (!this.isUp) return;
    this.isOut = false;
    this.listeners.log(`Redis at ${this.name} is back.`);
    this.sub.subscribe(changes).catch(leaveToStore);
    for (const [documentName, document] of this.instance.documents) {
      void this.afterLoadDocument({ documentName, document } as afterLoadDocumentPayload);
    }
  }
}
