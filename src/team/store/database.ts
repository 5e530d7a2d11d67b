import { Problem } from '#core/model/problem';

export type Value = string | number | Uint8Array | null;

/** Runs one statement, whose parameters are `$1`, `$2`… Bytes come back as a `Uint8Array`. */
export type Query = <Row>(sql: string, ...values: Value[]) => Promise<Row[]>;

/** What differs between SQLite and PostgreSQL. The SQL that is given to it does not. */
export interface Database {
  /** For messages, so without a password. */
  readonly name: string;
  readonly query: Query;
  /** On the disk when it resolves, and undone if `work` throws. `work` may wait only for `query`. */
  transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result>;
  /** Runs `work` in a transaction that no other instance's `setUp` overlaps. */
  setUp(work: (query: Query) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** The store is working, and says no. Trying again will not help, as it may after another error. */
export class StoreRefusal extends Problem {
  constructor(
    readonly reason: 'full' | 'gone' | 'taken' | 'revoked' | 'invalid',
    message: string,
  ) {
    super(message);
  }
}

/** PostgreSQL cannot hold U+0000 in text, and libsql cuts the text there. */
export function checkValues(values: readonly Value[]): void {
  if (values.some((value) => typeof value === 'string' && value.includes('\0'))) {
    throw new StoreRefusal('invalid', 'A name or an id cannot contain the character U+0000.');
  }
}
