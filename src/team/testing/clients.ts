import type { HocuspocusProvider } from '@hocuspocus/provider';
import { WebSocket } from 'ws';
import * as Y from 'yjs';
import type { Member, Part } from '#core/sharing/documents';
import {
  newToken,
  readJoinLink,
  TeamApi,
  type InviteRole,
  type TeamRefusal,
} from '#core/sharing/protocol/team-api';
import { TeamSocket } from '#core/sharing/protocol/team-socket';

export const setup: Part = { kind: 'setup' };
export const page = (page: number): Part => ({ kind: 'cases', page });
export const answersOf = ({ member }: Seat): Part => ({ kind: 'answers', member: member.id });

/** A browser's socket does not throw when it is closed while connecting. */
export class BrowserLikeSocket extends WebSocket {
  constructor(url: string, protocols: string[]) {
    super(url, protocols);
    this.on('error', () => {});
  }
}

/** A member of a dataset, with what they need to reach it. */
export interface Seat {
  readonly server: string;
  readonly token: string;
  readonly dataVersion: number;
  readonly dataset: string;
  readonly member: Member;
  readonly api: TeamApi;
}

export const personNamed = (name: string) => ({ name, rater: `rater-${name}` });
export const secretOf = (link: string) => readJoinLink(link)!.secret;

export function apiAt(server: string, token = newToken(), dataVersion = 1) {
  return new TeamApi({ server, token, dataVersion }, fetch);
}

/** Joins by the owner's link, and gives what begins to share a dataset. */
export async function joinAsOwner(server: string, secret: string, dataVersion = 1) {
  const maker = personNamed('owner');
  const { token } = await apiAt(server).join(secret, maker);
  const api = apiAt(server, token, dataVersion);
  async function begin(key = 'local', cases = 3): Promise<Seat> {
    const { dataset, member } = await api.createDataset({ key, name: 'Заявки', cases, maker });
    return { server, token, dataVersion, dataset: dataset.id, member, api };
  }
  async function share(key?: string) {
    const seat = await begin(key);
    await api.finishSeeding(seat.dataset);
    return seat;
  }
  return { api, begin, share };
}

export async function invite(
  owner: Seat,
  role: InviteRole,
  name: string = role,
  rater?: string,
): Promise<Seat> {
  const { link } = await owner.api.createInvite(owner.dataset, role, rater);
  const token = newToken();
  const api = apiAt(owner.server, token, owner.dataVersion);
  const { membership } = await api.join(secretOf(link), personNamed(name));
  return { ...owner, token, api, member: membership!.member };
}

export const isSynced = (provider: HocuspocusProvider) =>
  provider.synced && !provider.hasUnsyncedChanges;

export function synced(provider: HocuspocusProvider): Promise<HocuspocusProvider> {
  return new Promise((resolve) => {
    const check = () => {
      if (!isSynced(provider)) return;
      provider.off('unsyncedChanges', check);
      resolve(provider);
    };
    provider.on('unsyncedChanges', check);
    check();
  });
}

export const cellsOf = ({ document }: { document: Y.Doc }) => document.getMap<unknown>('cells');

/** A member's browser: one socket, and real providers on it. */
export class Client {
  readonly socket: TeamSocket;
  readonly refusals: TeamRefusal[] = [];
  members: readonly Member[] = [];
  private readonly providers: HocuspocusProvider[] = [];

  constructor(seat: Seat) {
    this.socket = new TeamSocket({
      ...seat,
      WebSocket: BrowserLikeSocket as never,
      delayMs: 50,
      onMembers: (members) => (this.members = members),
      onRefusal: (refusal) => this.refusals.push(refusal),
    });
  }

  provide(part: Part, document = new Y.Doc()) {
    const provider = this.socket.provide(part, document);
    this.providers.push(provider);
    return provider;
  }

  open(part: Part, document?: Y.Doc) {
    return synced(this.provide(part, document));
  }

  close() {
    for (const provider of this.providers.splice(0)) provider.destroy();
    this.socket.destroy();
  }
}
