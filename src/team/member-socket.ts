import { OutgoingMessage, type Document } from '@hocuspocus/server';
import { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { WebSocket } from 'ws';
import {
  casePages,
  documentName,
  mayWriteNamed,
  partNamed,
  type Member,
} from '#core/sharing/documents';
import { TeamRefusal, type Membership } from '#core/sharing/protocol/team-api';
import type { Notice } from '#core/sharing/protocol/team-notices';
import { refusalFor, type Team } from './access';
import type { LiveDocuments } from './live-documents';
import { readMessage, type Message } from './messages';

/** A provider sends step 1, is asked for what the server lacks, and sends that as step 2. */
interface Opened {
  readonly document: Document;
  stage: 'opened' | 'syncing' | 'synced' | 'closed';
  /** Updates that the provider has counted, and that are yet to be acknowledged. */
  waiting: number;
}

const handshakeMessages = 3;
const closeWaitMs = 2000;
const mostSilentBeats = 4;
/** What a message counts as at least, so that presence is bounded by the allowance of bytes. */
const leastBytes = 1024;

function sendNotice(socket: WebSocket, notice: Notice): void {
  socket.send(JSON.stringify(notice));
}

export function closeWith(socket: WebSocket, { reason, message }: TeamRefusal): void {
  sendNotice(socket, { kind: 'refused', reason, message });
  socket.close(4000, reason);
  setTimeout(() => socket.terminate(), closeWaitMs).unref();
}

/** Hocuspocus's end of a socket. It has no heartbeat, since Hocuspocus's closes no socket. */
function innerEndOf(socket: WebSocket): WebSocket {
  const inner: EventEmitter = Object.assign(new EventEmitter(), {
    readyState: WebSocket.OPEN,
    send: (bytes: Uint8Array) => socket.send(bytes),
    close: (code: number) => socket.close(code),
    ping: () => inner.emit('pong'),
  });
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Hocuspocus uses no more of a socket than this.
  return inner as WebSocket;
}

/**
 * Stands between a member and Hocuspocus, which would acknowledge an update before it is stored.
 * Hooks cannot do this: `beforeSync` and `onChange` are not awaited, and `beforeHandleMessage`
 * neither keeps messages in order nor can drop one.
 */
export class MemberSocket {
  /** Resolves when the socket has closed and its last message is done with. */
  readonly ended: Promise<void>;
  private readonly inner: WebSocket;
  private readonly opened = new Map<string, Opened>();
  private turn: Promise<unknown> = Promise.resolve();
  private isRefused = false;
  private told = { members: [] as readonly Member[], notice: '' };
  private handshakes = 0;
  private presenceClient?: number;
  private silence = { beats: 0, bytesRead: 0 };

  constructor(
    private readonly socket: WebSocket,
    private readonly request: IncomingMessage,
    readonly membership: Membership,
    private readonly team: Team,
    private readonly documents: LiveDocuments,
  ) {
    this.inner = innerEndOf(socket);
    documents.hocuspocus.handleConnection(this.inner, request, { member: membership.member });
    socket.on('message', (bytes: Buffer) => this.receive(bytes));
    this.ended = new Promise((resolve) => socket.once('close', resolve)).then(async () => {
      await this.turn;
      this.inner.emit('close', 1000, '');
    });
  }

  /** Runs after all that was queued before. A failure refuses the socket. */
  inTurn(work: () => Promise<void>): void {
    this.turn = this.turn
      .then(() => (this.isRefused ? undefined : work()))
      .catch((error: unknown) => this.refuse(error));
  }

  /** Nothing more is stored or acknowledged, so the provider's count cannot reach 0. */
  refuse(error: unknown): void {
    if (this.isRefused) return;
    this.isRefused = true;
    closeWith(this.socket, refusalFor(error, this.team.log));
  }

  /** @param notice Of these members, written once for all the sockets. */
  tellMembers(members: readonly Member[], notice: string): void {
    if (notice !== this.told.notice) this.socket.send(notice);
    this.told = { members, notice };
  }

  /** Any byte is a sign of life, since a pong waits behind a long upload. */
  beat(): void {
    const { bytesRead } = this.request.socket;
    const beats = bytesRead === this.silence.bytesRead ? this.silence.beats + 1 : 0;
    this.silence = { beats, bytesRead };
    if (beats >= mostSilentBeats) return this.socket.terminate();
    this.socket.ping();
    sendNotice(this.socket, { kind: 'alive' });
  }

  private receive(bytes: Uint8Array): void {
    if (this.isRefused) return;
    const { allowances } = this.team;
    const { id } = this.membership.member;
    try {
      allowances.uploadBytes.spend(id, Math.max(bytes.length, leastBytes));
      const message = readMessage(bytes);
      if (!this.isFree(message)) allowances.messages.spend(id);
      this.inTurn(async () => {
        if (!(await this.admit(message))) return;
        this.inner.emit('message', bytes);
        // Hocuspocus handles it in microtasks. This also gives the other sockets their turn.
        await setImmediate();
      });
    } catch (error) {
      this.refuse(error);
    }
  }

  /** What grows with the team is bounded by the allowances of connections and of bytes. */
  private isFree(message: Message): boolean {
    // A provider echoes everyone's presence, so one busy member would get the others refused.
    if (message.kind === 'presence')
      return message.only?.state?.member !== this.membership.member.id;
    if (message.kind === 'update' || message.kind === 'close') return false;
    const mostDocuments = 1 + casePages + this.team.limits.members;
    return ++this.handshakes <= handshakeMessages * mostDocuments;
  }

  /** Whether Hocuspocus is to be given the message. */
  private async admit(message: Message): Promise<boolean> {
    if (message.kind === 'open') return this.open(message.name);
    const opened = this.opened.get(message.name);
    if (!opened || opened.stage === 'closed') return false;
    // After a fault Hocuspocus drops the connection, and would queue its messages without end.
    if (!opened.document.connections.has(this.inner)) {
      throw new TeamRefusal('unavailable', `The team server has closed ${message.name}.`);
    }
    switch (message.kind) {
      case 'presence':
        return this.isOwnPresence(opened.document, message);
      case 'close':
        opened.stage = 'closed';
        return true;
      case 'syncStep1':
        if (opened.stage !== 'opened') throw this.startAgain();
        opened.stage = 'syncing';
        return true;
      default:
        // The provider has not counted an update from before its handshake, which will carry it.
        if (opened.stage === 'opened') return false;
        // Hocuspocus answers a reader's change with "not applied", which leaves it unsynced.
        if (!mayWriteNamed(this.membership.member, message.name)) return true;
        await this.write(opened, message);
        return false;
    }
  }

  /** A handshake resets the provider's count, which acknowledgements on their way would upset. */
  private startAgain(): TeamRefusal {
    return new TeamRefusal('unavailable', 'A document was opened twice on one connection.');
  }

  private async open(name: string): Promise<true> {
    if (this.opened.has(name)) throw this.startAgain();
    const { dataset, part } = partNamed(name) ?? {};
    const isOurs =
      dataset === this.membership.dataset.id &&
      (part?.kind !== 'answers' || (await this.hasMember(part.member)));
    if (!isOurs) throw new TeamRefusal('forbidden', 'That document is not part of this dataset.');
    const document = await this.documents.open(name, this.request);
    this.opened.set(name, { document, stage: 'opened', waiting: 0 });
    return true;
  }

  /** Another instance may have told the client of a member whom this one has yet to hear of. */
  private async hasMember(member: string): Promise<boolean> {
    const isIn = (members: readonly Member[]): boolean => members.some(({ id }) => id === member);
    const { dataset } = this.membership;
    return isIn(this.told.members) || isIn(await this.team.store.members.list(dataset.id));
  }

  private async write(opened: Opened, message: Message & { update: Uint8Array }): Promise<void> {
    opened.waiting++;
    // It may build on offline edits. Step 2 brings those, and this one again.
    if (opened.stage === 'syncing' && message.kind === 'update') return;
    await this.documents.write(opened.document, message.update, this.membership.member);
    opened.stage = 'synced';
    const acknowledgement = new OutgoingMessage(message.name).writeSyncStatus(true).toUint8Array();
    for (; opened.waiting > 0; opened.waiting--) this.socket.send(acknowledgement);
  }

  /** A socket speaks for one Yjs client, whose state must name the socket's member. */
  private isOwnPresence(document: Document, message: Message & { kind: 'presence' }): boolean {
    const { dataset, member } = this.membership;
    if (!message.only || document.name !== documentName(dataset.id, { kind: 'setup' }))
      return false;
    const { client, clock, state } = message.only;
    const { states, meta } = document.awareness;
    if ((states.get(client)?.member ?? member.id) !== member.id) return false;
    if (state === null) return client === this.presenceClient;
    // What the server already knows is an echo, perhaps of this member's other browser.
    if (state.member !== member.id || clock <= (meta.get(client)?.clock ?? 0)) return false;
    const { presenceBytes } = this.team.limits;
    if (message.bytes.length > presenceBytes) {
      throw new TeamRefusal('tooLarge', `Presence takes at most ${presenceBytes} bytes.`);
    }
    this.presenceClient ??= client;
    if (client !== this.presenceClient) return false;
    // Hocuspocus notes only a client that it has never seen, and would keep a returning one on show.
    document.getClients(this.inner).add(client);
    return true;
  }
}
