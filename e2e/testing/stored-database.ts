import type { Page } from '@playwright/test';

// Both use IndexedDB alone, so that a fixture stays what an old version really stored.

/** The database's schema and records as JSON, to keep as a format version's fixture. */
export function dumpDatabase(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('goldsheet'));
    const stores = [];
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const indexes = [...store.indexNames].map((index) => [index, store.index(index).keyPath]);
      const [keys, values] = await Promise.all([
        result(store.getAllKeys()),
        result(store.getAll()),
      ]);
      stores.push({
        name,
        keyPath: store.keyPath,
        autoIncrement: store.autoIncrement,
        indexes,
        keys,
        values,
      });
    }
    database.close();
    return JSON.stringify({ version: database.version, stores }, (_, value) =>
      ArrayBuffer.isView(value)
        ? { typedArray: value.constructor.name, items: [...(value as Uint8Array)] }
        : value,
    );
  });
}

export async function loadDatabase(page: Page, dump: string) {
  await page.route('**/empty', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('/empty');
  await page.evaluate(async (text) => {
    const { version, stores } = JSON.parse(text, (_, value) =>
      value?.typedArray ? new globalThis[value.typedArray](value.items) : value,
    );
    const opening = indexedDB.open('goldsheet', version);
    opening.onupgradeneeded = () => {
      for (const { name, keyPath, autoIncrement, indexes, keys, values } of stores) {
        const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
        for (const [index, path] of indexes) store.createIndex(index, path);
        values.forEach((value, at) => store.add(value, keyPath ? undefined : keys[at]));
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, dump);
}
