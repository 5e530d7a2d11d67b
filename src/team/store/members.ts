import { quoted } from '#core/model/wording';
import { documentName, roles, type Member, type Role } from '#core/sharing/documents';
import { FirstAnswers } from '#core/sharing/format/first-answers';
import { memberKey } from '#core/sharing/people/names';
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

/** A revoked member's name is free, for someone who comes back in another browser. */
async function checkNameIsFree({ query }: Writing, dataset: string, name: string): Promise<void> {
  const sql = 'SELECT name FROM members WHERE dataset = $1 AND NOT is_revoked';
  const present = await query<{ name: string }>(sql, dataset);
  const namesake = present.find((each) => memberKey(each.name) === memberKey(name));
  if (!namesake) return;
  throw new StoreRefusal(
    'taken',
    `Another member is called ${quoted(namesake.name)}. Choose another name. If that is you in a browser that you no longer use, ask an owner to revoke that member first.`,
  );
}

async function insert(
  { query, revision, count }: Writing,
  dataset: string,
  { name, rater, role, firstAnswers }: Person & { role: Role },
  token: string,
): Promise<void> {
  // The same if they join again after a restore, so that their browser can resend their document.
  const id = hashOf(`${dataset} ${token}`).slice(0, 16);
  // Every member can read a rater id, so knowing one gives no right to its answers.
  const withRater = 'SELECT id FROM members WHERE dataset = $1 AND rater = $2';
  const isTaken = (await query(withRater, dataset, rater)).length > 0;
  await query(
    `INSERT INTO members (id, dataset, revision, role, name, rater, token_hash)
      VALUES ($1, $2, $3, $4, $5, $6, $7)`,
    id,
    dataset,
    revision,
    role,
    name,
    isTaken ? `rater-${id}` : rater,
    hashOf(token),
  );
  if (!firstAnswers) return;
  // A document that has not been begun takes no answers.
  const update = isTaken ? new FirstAnswers(rater).finish() : firstAnswers;
  // A full dataset can still be joined and read.
  await count(update.length, Infinity);
  const document = documentName(dataset, { kind: 'answers', member: id });
  const sql = 'INSERT INTO updates VALUES ($1, $2, $3, $4)';
  await query(sql, dataset, document, revision, update);
}

/**
 * A token that is already a member's gives that member, so a lost reply can be asked for again.
 * Their role rises to the link's.
 * @param linkMade The link's revision. One made since a revocation undoes that, with its own role.
 */
export async function admit(
  writing: Writing,
  dataset: string,
  person: Person & { role: Role },
  token: string,
  linkMade = 0,
): Promise<Admission> {
  const { query } = writing;
  const [known] = await query<Member>(withToken, dataset, hashOf(token));
  if (!known) {
    await checkNameIsFree(writing, dataset, person.name);
    await insert(writing, dataset, person, token);
  } else if (known.isRevoked || roles.indexOf(person.role) > roles.indexOf(known.role)) {
    const sql = 'SELECT id FROM members WHERE id = $1 AND revoked_at <= $2';
    if ((await query(sql, known.id, linkMade)).length > 0) {
      // Their name may have gone to someone else meanwhile, so they choose one again.
      if (known.isRevoked) await checkNameIsFree(writing, dataset, person.name);
      await query(
        'UPDATE members SET role = $2, name = $3, is_revoked = FALSE WHERE id = $1',
        known.id,
        person.role,
        known.isRevoked ? person.name : known.name,
      );
    }
  }
  const [row] = await query<Member>(withToken, dataset, hashOf(token));
  return { dataset, member: memberOf(row as Member), token };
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
    const revoked = await writeTo(this.database, dataset, ({ query, revision }) =>
      query(
        `UPDATE members SET is_revoked = TRUE, revoked_at = $3
          WHERE dataset = $1 AND id = $2 RETURNING id`,
        dataset,
        id,
        revision,
      ),
    );
    return revoked.length > 0;
  }
}
