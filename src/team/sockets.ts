import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { TeamRefusal, type Membership } from '#core/sharing/protocol/team-api';
import { socketProtocol, type Notice } from '#core/sharing/protocol/team-notices';
import { callerWith, membershipOf, noDataset, refusalFor, revoked, type Team } from './access';
import { LiveDocuments } from './live-documents';
import { closeWith, MemberSocket } from './member-socket';

const stopping = (): TeamRefusal => new TeamRefusal('unavailable', 'The team server is stopping.');
// A socket keeps the role that it was opened with. This refusal makes the client open another.
const newRole = (): TeamRefusal => new TeamRefusal('unavailable', 'Your role has changed.');

function upgrader(maxPayload: number): WebSocketServer {
  const handleProtocols = (): string => socketProtocol;
  return new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload,
    handleProtocols,
  });
}

/** Everyone who is connected to this instance. */
export class Sockets {
  readonly documents: LiveDocuments;
  private readonly all = new Set<MemberSocket>();
  private readonly forMembers: WebSocketServer;
  // A page cannot read why an upgrade failed, so a stranger too gets a socket, to be told on.
  private readonly forStrangers = upgrader(1024);
  private readonly refreshes = new Map<string, Promise<void>>();
  private isStopping = false;

  constructor(private readonly team: Team) {
    this.documents = new LiveDocuments(team);
    this.forMembers = upgrader(team.limits.messageBytes);
  }

  async upgrade(request: IncomingMessage, raw: Duplex, head: Buffer, from: string): Promise<void> {
    const accept = (server: WebSocketServer, use: (socket: WebSocket) => void): void =>
      server.handleUpgrade(request, raw, head, (socket) => {
        // ws closes the socket itself, with a code that says why.
        socket.on('error', () => undefined);
        use(socket);
      });
    raw.on('error', () => raw.destroy());
    try {
      this.team.allowances.requests.spend(from);
      const membership = await this.authenticate(request);
      this.checkRoomFor(membership);
      accept(this.forMembers, (socket) => this.add(socket, request, membership));
    } catch (error) {
      accept(this.forStrangers, (socket) => closeWith(socket, refusalFor(error, this.team.log)));
    }
  }

  /** Tells a dataset's sockets who its members are now, and closes those that no longer belong. */
  refresh(dataset: string): Promise<void> {
    // In turn, so that an older list never follows a newer one.
    const refresh = (this.refreshes.get(dataset) ?? Promise.resolve())
      .then(() => this.readMembers(dataset))
      .finally(() => {
        if (this.refreshes.get(dataset) === refresh) this.refreshes.delete(dataset);
      });
    this.refreshes.set(dataset, refresh);
    return refresh;
  }

  /** Also finds what another instance has changed unannounced. */
  beat(): void {
    for (const socket of this.all) socket.beat();
    for (const dataset of this.datasets()) void this.refresh(dataset);
  }

  datasets(): Set<string> {
    return new Set([...this.all].map(({ membership }) => membership.dataset.id));
  }

  /** Gives a dataset's sockets whatever other instances have stored. */
  async catchUp(dataset: string): Promise<void> {
    // First, so that someone who was revoked is sent nothing more.
    await this.refresh(dataset);
    try {
      await this.documents.catchUpAll(dataset);
    } catch (error) {
      // They would seem to be synced, and might not be.
      const refusal = refusalFor(error, this.team.log);
      for (const socket of this.of(dataset)) socket.refuse(refusal);
    }
  }

  async close(): Promise<void> {
    this.isStopping = true;
    for (const socket of this.all) socket.refuse(stopping());
    await Promise.all([...this.all].map(({ ended }) => ended));
    await Promise.all(this.refreshes.values());
    await this.documents.close();
  }

  private of(dataset: string): MemberSocket[] {
    return [...this.all].filter(({ membership }) => membership.dataset.id === dataset);
  }

  private authenticate({ url = '', headers }: IncomingMessage): Promise<Membership> {
    const [, dataset = ''] = /^\/api\/datasets\/(\w+)\/socket$/.exec(url) ?? [];
    const [, dataVersion, token] = headers['sec-websocket-protocol']?.split(/, */) ?? [];
    return membershipOf(this.team.store, dataset, callerWith(token, dataVersion));
  }

  private checkRoomFor({ member }: Membership): void {
    const { limits, allowances } = this.team;
    if (this.isStopping) throw stopping();
    if (this.all.size >= limits.sockets) {
      throw new TeamRefusal('busy', `The team server takes at most ${limits.sockets} connections.`);
    }
    const own = [...this.all].filter(({ membership }) => membership.member.id === member.id);
    if (own.length >= limits.memberSockets) {
      throw new TeamRefusal('busy', `A member has at most ${limits.memberSockets} connections.`);
    }
    allowances.connects.spend(member.id);
  }

  private add(webSocket: WebSocket, request: IncomingMessage, membership: Membership): void {
    const socket = new MemberSocket(webSocket, request, membership, this.team, this.documents);
    this.all.add(socket);
    void socket.ended.then(() => this.all.delete(socket));
    // Before any message: the member may have been revoked since their token was checked.
    socket.inTurn(() => this.refresh(membership.dataset.id));
  }

  private async readMembers(dataset: string): Promise<void> {
    const sockets = this.of(dataset);
    try {
      const members = await this.team.store.members.list(dataset);
      const notice = JSON.stringify({ kind: 'members', members } satisfies Notice);
      for (const socket of sockets) {
        const member = members.find(({ id }) => id === socket.membership.member.id);
        if (!member || member.isRevoked) socket.refuse(member ? revoked() : noDataset());
        else if (member.role !== socket.membership.member.role) socket.refuse(newRole());
        else socket.tellMembers(members, notice);
      }
    } catch (error) {
      // Nobody stays whose membership cannot be confirmed.
      const refusal = refusalFor(error, this.team.log);
      for (const socket of sockets) socket.refuse(refusal);
    }
  }
}
