import { newId } from '#core/model/ids';
import type { Database } from './database';
import { hashOf, newSecret } from './secrets';

interface Owner {
  readonly id: string;
  readonly name: string;
}

/** Those who may share datasets on this server, and the one link that makes someone an owner. */
export class Owners {
  constructor(private readonly database: Database) {}

  /** Gives the link's secret to the one call, of any instance, that finds the team without a link. */
  async createLink(): Promise<string | undefined> {
    const secret = newSecret();
    const made = await this.database.transaction((query) =>
      query(
        'INSERT INTO owner_link VALUES (1, $1) ON CONFLICT DO NOTHING RETURNING id',
        hashOf(secret),
      ),
    );
    return made.length > 0 ? secret : undefined;
  }

  /** For a link that was lost or leaked. Those who have joined stay owners. */
  async replaceLink(): Promise<string> {
    const secret = newSecret();
    await this.database.transaction((query) =>
      query(
        'INSERT INTO owner_link VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET secret_hash = $1',
        hashOf(secret),
      ),
    );
    return secret;
  }

  async isLink(secret: string): Promise<boolean> {
    const sql = 'SELECT id FROM owner_link WHERE secret_hash = $1';
    return (await this.database.query(sql, hashOf(secret))).length > 0;
  }

  /**
   * Undefined unless `secret` is the link's. A token that was an owner's before is given its
   * places in the datasets back.
   */
  join(
    secret: string,
    name: string,
    token = newSecret(),
  ): Promise<{ owner: Owner; token: string } | undefined> {
    return this.database.transaction(async (query) => {
      // Locks the link, so that this is wholly before or after its replacement.
      const sql = 'UPDATE owner_link SET id = id WHERE secret_hash = $1 RETURNING id';
      if ((await query(sql, hashOf(secret))).length === 0) return undefined;
      await query(
        `UPDATE members SET is_revoked = FALSE WHERE token_hash = $1 AND role = 'owner'`,
        hashOf(token),
      );
      const [owner] = await query<Owner>(
        `INSERT INTO owners (id, name, token_hash) VALUES ($1, $2, $3)
          ON CONFLICT (token_hash) DO UPDATE SET name = $2 RETURNING id, name`,
        newId(),
        name,
        hashOf(token),
      );
      return owner && { owner, token };
    });
  }

  /** For a link that strangers may have joined by. It ends the invite links too, and is replaced. */
  async revokeAll(): Promise<string> {
    const secret = await this.replaceLink();
    await this.database.transaction(async (query) => {
      await query('UPDATE datasets SET revision = revision + 1');
      await query('DELETE FROM owners');
      await query('UPDATE invites SET is_revoked = TRUE');
      await query(
        `UPDATE members SET is_revoked = TRUE,
          revoked_at = (SELECT revision FROM datasets WHERE id = members.dataset)
          WHERE role = 'owner'`,
      );
    });
    return secret;
  }

  async withToken(token: string): Promise<Owner | undefined> {
    const sql = 'SELECT id, name FROM owners WHERE token_hash = $1';
    return (await this.database.query<Owner>(sql, hashOf(token)))[0];
  }
}
