import type { ZodType } from 'zod';
import { messageOf, Problem } from '#core/model/problem';
import type { Member, Role } from '../documents';
import {
  replySchemas,
  type InviteSummary,
  type Joined,
  type LinkPreview,
  type Listed,
  type Membership,
} from './team-replies';
import { unpackUpdates } from './update-list';

export type {
  InviteSummary,
  Joined,
  LinkPreview,
  Listed,
  Membership,
  SharedDataset,
} from './team-replies';

export const versionHeader = 'goldsheet-data-version';

/** The HTTP status of each reason for refusing. */
export const refusalStatus = {
  invalid: 400,
  /** No such token or link. */
  unknown: 401,
  revoked: 403,
  forbidden: 403,
  gone: 404,
  taken: 409,
  /** A joiner's rater id has answers, and their link was not made for that rater. */
  answered: 409,
  unseeded: 409,
  outdated: 409,
  tooLarge: 413,
  busy: 429,
  unavailable: 503,
  full: 507,
} as const;
export type RefusalReason = keyof typeof refusalStatus;

export class TeamRefusal extends Problem {
  constructor(
    readonly reason: RefusalReason,
    message: string,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get isTemporary(): boolean {
    return this.reason === 'busy' || this.reason === 'unavailable';
  }
}

export type Person = Pick<Member, 'name' | 'rater'>;
export type InviteRole = Exclude<Role, 'owner'>;

export interface JoinLink {
  readonly server: string;
  readonly secret: string;
}

interface DatasetToShare {
  /** The same for every attempt to share one dataset, such as its local id. */
  readonly key: string;
  readonly name: string;
  readonly cases: number;
  readonly maker: Person;
}

export interface TeamAccess {
  /** An origin, such as https://labels.example.org. */
  readonly server: string;
  readonly token: string;
  /** The newest data that this client reads. */
  readonly dataVersion: number;
}

/** The secret is in the fragment, which a browser sends to nobody. */
export function joinLink(server: string, secret: string): string {
  return `${server}/#/join/${secret}`;
}

export function readJoinLink(link: string): JoinLink | undefined {
  const [, server, secret] =
    /^(https?:\/\/[^\s/?#@\\]+)\/#\/join\/([\w-]+)$/.exec(link.trim()) ?? [];
  return server && secret ? { server, secret } : undefined;
}

/** Keep it before joining with it: a join whose reply was lost can then be repeated. */
export function newToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function refusalIn(text: string): TeamRefusal | undefined {
  try {
    const { reason, message } = JSON.parse(text) as TeamRefusal;
    return Object.hasOwn(refusalStatus, reason) ? new TeamRefusal(reason, message) : undefined;
  } catch {
    return undefined;
  }
}

/** A team server's HTTP side. Every failure is a `TeamRefusal`. */
export class TeamApi {
  private readonly replies = replySchemas();

  constructor(
    private readonly access: TeamAccess,
    private readonly send: typeof fetch,
  ) {}

  previewLink(secret: string): Promise<LinkPreview> {
    return this.json(this.replies.preview, 'POST', ['link'], { secret });
  }

  join(secret: string, person: Person): Promise<Joined> {
    return this.json(this.replies.joined, 'POST', ['join'], { secret, ...person });
  }

  datasets(): Promise<Listed[]> {
    return this.json(this.replies.listed, 'GET', ['datasets']);
  }

  /**
   * Start every attempt to share here, and seed only if `isSeeded` is false. An earlier attempt
   * that did not finish is deleted, and the new one has another id.
   */
  createDataset(dataset: DatasetToShare): Promise<Membership> {
    return this.json(this.replies.membership, 'POST', ['datasets'], dataset);
  }

  /** Call it once no document has unsynced changes. Nobody else can join before. */
  async finishSeeding(dataset: string): Promise<void> {
    await this.call('POST', ['datasets', dataset, 'seeded']);
  }

  /** Makes an owner of the server a member of a dataset that another shared. */
  enter(dataset: string, person: Person): Promise<Membership> {
    return this.json(this.replies.membership, 'POST', ['datasets', dataset, 'members'], person);
  }

  async deleteDataset(dataset: string): Promise<void> {
    await this.call('DELETE', ['datasets', dataset]);
  }

  /** The link is given only this once. Whoever first joins by it becomes `rater`, if that is set. */
  createInvite(
    dataset: string,
    role: InviteRole,
    rater?: string,
  ): Promise<InviteSummary & { link: string }> {
    return this.json(this.replies.newInvite, 'POST', ['datasets', dataset, 'invites'], {
      role,
      rater,
    });
  }

  invites(dataset: string): Promise<InviteSummary[]> {
    return this.json(this.replies.invites, 'GET', ['datasets', dataset, 'invites']);
  }

  async revokeInvite(dataset: string, invite: string): Promise<void> {
    await this.call('DELETE', ['datasets', dataset, 'invites', invite]);
  }

  /** The revoked too, since their answers stay. */
  members(dataset: string): Promise<Member[]> {
    return this.json(this.replies.members, 'GET', ['datasets', dataset, 'members']);
  }

  async revokeMember(dataset: string, member: string): Promise<void> {
    await this.call('DELETE', ['datasets', dataset, 'members', member]);
  }

  async storedUpdates(dataset: string, document: string): Promise<Uint8Array[]> {
    return unpackUpdates(await this.call('GET', ['datasets', dataset, 'documents', document]));
  }

  /** @param hash The content's SHA-256, in hex. */
  async putBlob(dataset: string, hash: string, content: Uint8Array<ArrayBuffer>): Promise<void> {
    await this.call('PUT', ['datasets', dataset, 'blobs', hash], content);
  }

  async blobHashes(dataset: string): Promise<string[]> {
    const lines = await this.call('GET', ['datasets', dataset, 'blobs']);
    return new TextDecoder().decode(lines).split('\n').filter(Boolean);
  }

  async deleteBlob(dataset: string, hash: string): Promise<void> {
    await this.call('DELETE', ['datasets', dataset, 'blobs', hash]);
  }

  getBlob(dataset: string, hash: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.call('GET', ['datasets', dataset, 'blobs', hash]);
  }

  private async json<Reply>(
    schema: ZodType<Reply>,
    method: string,
    path: string[],
    body?: object,
  ): Promise<Reply> {
    const reply = await this.call(method, path, body && JSON.stringify(body));
    try {
      return schema.parse(JSON.parse(new TextDecoder().decode(reply)));
    } catch {
      throw new TeamRefusal(
        'unavailable',
        `${this.access.server} did not answer as a team server does.`,
      );
    }
  }

  private async call(
    method: string,
    path: string[],
    body?: BodyInit,
  ): Promise<Uint8Array<ArrayBuffer>> {
    // A browser's fetch refuses to be called as a method.
    const { send, access } = this;
    const { server, token, dataVersion } = access;
    try {
      const response = await send(`${server}/api/${path.map(encodeURIComponent).join('/')}`, {
        method,
        body,
        headers: { authorization: `Bearer ${token}`, [versionHeader]: String(dataVersion) },
        credentials: 'omit',
        // A redirect would take a link's secret to another host.
        redirect: 'error',
      });
      const isPage = response.headers.get('content-type')?.startsWith('text/html');
      if (response.ok && !isPage) return new Uint8Array(await response.arrayBuffer());
      throw (
        refusalIn(await response.text()) ??
        new TeamRefusal(
          response.status === refusalStatus.tooLarge ? 'tooLarge' : 'unavailable',
          `${server} did not answer as a team server does (HTTP ${response.status}).`,
        )
      );
    } catch (error) {
      if (error instanceof TeamRefusal) throw error;
      throw new TeamRefusal('unavailable', `Cannot reach ${server}: ${messageOf(error)}`);
    }
  }
}
