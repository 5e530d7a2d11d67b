// A process that writes to a store: node writing-process.js PLACE (append | STATEMENTS)
import { writeSync } from 'node:fs';
import type { Database } from '../database';
import { openDatabase, storeOn } from '../store';
import { roomy, writer } from './documents';

const database = await openDatabase(JSON.parse(process.argv[2]));

if (process.argv[3] === 'append') {
  const { updates } = storeOn(database, roomy);
  const set = writer();
  for (let count = 1; ; count++) {
    await updates.append('d1/setup', set(`key${count}`));
    writeSync(1, `${count}\n`);
    if (count % 7 === 0) await updates.compact('d1/setup');
  }
}

// Compacts, and is killed after so many statements of the transaction.
let left = Number(process.argv[3]);
const transaction: Database['transaction'] = (work) =>
  database.transaction((query) =>
    work(async (sql, ...values) => {
      const rows = await query(sql, ...values);
      if (--left === 0) process.kill(process.pid, 'SIGKILL');
      return rows;
    }),
  );
await storeOn({ ...database, transaction }, roomy).updates.compact('d1/setup');
await database.close();
