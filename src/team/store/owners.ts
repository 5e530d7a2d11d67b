import { newId } from '#core/model/ids';
import type { Database } from './database';
import { hashOf, newSecret } from './secrets';

export interface Owner {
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

  /** Undefined unless `secret` is the link's. */
  async join(secret: string, name: string): Promise<{ owner: Owner; token: string } | undefined> {
    const token = newSecret();
    const [owner] = await this.database.transaction((query) =>
      query<Owner>(
        `INSERT INTO owners (id, name, token_hash)
          SELECT $1, $2, $3 FROM owner_link WHERE secret_hash = $4 RETURNING id, name`,
        newId(),
        name,
        hashOf(token),
        hashOf(secret),
      ),
    );
    return owner && { owner, token };
  }

  async withToken(token: string): Promise<Owner | undefined> {
    const sql = 'SELECT id, name FROM owners WHERE token_hash = $1';
    return (await this.database.query<Owner>(sql, hashOf(token)))[0];
  }
}
