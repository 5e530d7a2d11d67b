import { Dexie, type Table } from 'dexie';
import { database } from './database';

/**
 * A sheet's keys after `seen`, oldest first. It is asked on every edit, so it walks back from the
 * newest, which Dexie cannot stop doing without reading the records.
 */
export function keysAfter(table: Table, datasetId: string, seen: number): Promise<number[]> {
  if (seen === 0) return table.where({ datasetId }).primaryKeys() as Promise<number[]>;
  return database.transaction('r', table, ({ idbtrans }) => {
    const index = idbtrans.objectStore(table.name).index('datasetId');
    const request = index.openKeyCursor(datasetId, 'prev');
    const keys: number[] = [];
    return new Dexie.Promise<number[]>((resolve, reject) => {
      request.onerror = () => reject(request.error ?? new Error('The read failed.'));
      request.onsuccess = () => {
        const cursor = request.result;
        if (!cursor || (cursor.primaryKey as number) <= seen) return resolve(keys.reverse());
        keys.push(cursor.primaryKey as number);
        cursor.continue();
      };
    });
  });
}
