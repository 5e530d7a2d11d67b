import { newId } from '#core/model/ids';
import { documentName, type Member, type Role } from '#core/sharing/documents';
import { StoreRefusal, type Database } from './database';
import { writeTo, type Writing } from './datasets';
import { hashOf, newSecret } from './secrets';

export interface Person extends Pick<Member, 'name' | 'rater'> {
  /** The update that begins their own document. It is stored with them, or not at all. */
  readonly firstAnswers?: Uint8Array;
}

export interface Admission {
  readonly dataset: string;
  readonly member: Member;
  /** Only its hash is kept, so it cannot be asked for again. */
  readonly token: string;
}

const columns = 'id, name, rater, role, is_revoked AS "isRevoked"';
const withToken = `SELECT ${columns} FROM members WHERE dataset = $1 AND token_hash = $2`;

function memberOf(row: Member): Member {
  return { ...row, isRevoked: Boolean(row.isRevoked) };
}

/** A token that is already a member's gives that member, so a lost reply can be asked for again. */
export async function admit(
  { query, revision, count }: Writing,
  dataset: string,
  { name, rater, role, firstAnswers }: Person & { role: Role },
  token: string,
): Promise<Admission> {
  const id = newId();
  await query(
    `INSERT INTO members (id, dataset, revision, role, name, rater, token_hash)
      VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
    id,
    dataset,
    revision,
    role,
    name,
    rater,
    hashOf(token),
  );
  const [row] = await query<Member>(withToken, dataset, hashOf(token));
  if (!row) {
    throw new StoreRefusal('taken', `Another member of this dataset has the rater id "${rater}".`);
  }
  if (firstAnswers && row.id === id) {
    // A full dataset can still be joined and read.
    await count(firstAnswers.length, Infinity);
    const document = documentName(dataset, { kind: 'answers', member: id });
    const sql = 'INSERT INTO updates VALUES ($1, $2, $3, $4)';
    await query(sql, dataset, document, revision, firstAnswers);
  }
  return { dataset, member: memberOf(row), token };
}

/** A revoked member is kept, with `isRevoked`, since their answers are. */
export class Members {
  constructor(private readonly database: Database) {}

  /** Without a link. One `token`, such as an owner's, can serve in several datasets. */
  add(dataset: string, person: Person & { role: Role }, token = newSecret()): Promise<Admission> {
    return writeTo(this.database, dataset, (writing) => admit(writing, dataset, person, token));
  }

  async withToken(dataset: string, token: string): Promise<Member | undefined> {
    return (await this.database.query<Member>(withToken, dataset, hashOf(token))).map(memberOf)[0];
  }

  /** In the order of joining. */
  async list(dataset: string): Promise<Member[]> {
    const sql = `SELECT ${columns} FROM members WHERE dataset = $1 ORDER BY revision`;
    return (await this.database.query<Member>(sql, dataset)).map(memberOf);
  }

  /** False if the dataset has no such member. */
  async revoke(dataset: string, id: string): Promise<boolean> {
    const sql = 'UPDATE members SET is_revoked = TRUE WHERE dataset = $1 AND id = $2 RETURNING id';
    const revoked = await writeTo(this.database, dataset, ({ query }) => query(sql, dataset, id));
    return revoked.length > 0;
  }
}
