import { newId } from '#core/model/ids';
import type { Role } from '#core/sharing/documents';
import type { Database } from './database';
import { writeTo } from './datasets';
import { admit, type Admission, type Person } from './members';
import { hashOf, newSecret } from './secrets';

export interface Invite {
  readonly id: string;
  readonly dataset: string;
  readonly role: Role;
  /** In milliseconds since 1970. */
  readonly createdAt: number;
  readonly isRevoked: boolean;
  /** Whoever first joins by it becomes this rater, with the answers that the dataset has of them. */
  readonly rater?: string;
}

type Row = Omit<Invite, 'isRevoked' | 'rater'> & { isRevoked: unknown; rater: string | null };

const columns = 'id, dataset, role, rater, created_at AS "createdAt", is_revoked AS "isRevoked"';

function inviteOf(row: Row): Invite {
  return { ...row, isRevoked: Boolean(row.isRevoked), rater: row.rater ?? undefined };
}

/** Links that any number of people can join by. */
export class Invites {
  constructor(private readonly database: Database) {}

  /** Only the secret's hash is kept, so it cannot be asked for again. */
  async create(
    dataset: string,
    role: Role,
    rater?: string,
  ): Promise<{ invite: Invite; secret: string }> {
    const invite = { id: newId(), dataset, role, rater, createdAt: Date.now(), isRevoked: false };
    const secret = newSecret();
    await writeTo(this.database, dataset, ({ query, revision }) =>
      query(
        `INSERT INTO invites (id, dataset, revision, role, secret_hash, created_at, rater)
          VALUES ($1, $2, $3, $4, $5, $6, $7)`,
        invite.id,
        dataset,
        revision,
        role,
        hashOf(secret),
        invite.createdAt,
        rater ?? null,
      ),
    );
    return { invite, secret };
  }

  /** A revoked one too. */
  async withSecret(secret: string): Promise<Invite | undefined> {
    const sql = `SELECT ${columns} FROM invites WHERE secret_hash = $1`;
    return (await this.database.query<Row>(sql, hashOf(secret))).map(inviteOf)[0];
  }

  /** Makes a member with the link's role. Undefined if the link is unknown or revoked. */
  async join(secret: string, person: Person, token = newSecret()): Promise<Admission | undefined> {
    const invite = await this.withSecret(secret);
    if (!invite || invite.isRevoked) return undefined;
    return writeTo(this.database, invite.dataset, async (writing) => {
      // It may have been revoked while this waited for the dataset.
      const sql = 'SELECT revision FROM invites WHERE id = $1 AND NOT is_revoked';
      const [open] = await writing.query<{ revision: number }>(sql, invite.id);
      if (!open) return undefined;
      return admit(writing, invite.dataset, { ...person, role: invite.role }, token, open.revision);
    });
  }

  /** The oldest first. */
  async list(dataset: string): Promise<Invite[]> {
    const sql = `SELECT ${columns} FROM invites WHERE dataset = $1 ORDER BY revision`;
    return (await this.database.query<Row>(sql, dataset)).map(inviteOf);
  }

  /** Those who joined by it stay members. False if the dataset has no such link. */
  async revoke(dataset: string, id: string): Promise<boolean> {
    const sql = 'UPDATE invites SET is_revoked = TRUE WHERE dataset = $1 AND id = $2 RETURNING id';
    const revoked = await writeTo(this.database, dataset, ({ query }) => query(sql, dataset, id));
    return revoked.length > 0;
  }
}
