import { createStore, type StoreApi } from 'zustand/vanilla';
import { changeSetting } from '#core/commands/settings';
import { originOf } from '#core/services/addresses';
import {
  atPresentAddresses,
  type Connection,
  type ConnectionCheck,
} from '#core/services/connections';
import { allowOrigin, watchCredentials, type Credentials } from '#storage/credentials';
import { database } from '#storage/database';
import { notifyFailure } from '#workbench/session/notices';
import type { Sheet } from '#workbench/session/sheet';
import { callUnless, servicesWorker } from './services';

export { removeCredential, saveConnection, saveSecret } from '#storage/credentials';
export type { Credentials, EndpointSecret, StoredConnection } from '#storage/credentials';
export { readPreferences, updatePreferences } from '#storage/preferences';

let store: StoreApi<{ credentials?: Credentials }> | undefined;

/** Follows every tab's changes from its first use. It holds names and addresses, never a secret. */
export function credentialStore(): NonNullable<typeof store> {
  if (store) return store;
  store = createStore(() => ({}));
  watchCredentials((credentials) => store?.setState({ credentials }), notifyFailure);
  return store;
}

/**
 * Keeps a sheet's models at their connections' addresses, until the function returned is called. A
 * shared dataset's stay where they are, since moving them would disconnect every teammate.
 */
export function followConnections(sheet: Sheet): () => void {
  const follow = (): void =>
    sheet.applyWithoutUndo((draft) => {
      const { models } = draft.settings;
      const connections = credentialStore().getState().credentials?.connections ?? [];
      return changeSetting(draft, 'models', models && atPresentAddresses(models, connections));
    });
  let isFollowing = true;
  const followIfOwn = (): void =>
    void database.shares.get(sheet.frozen?.datasetId ?? sheet.id).then(
      (share) => isFollowing && !share && follow(),
      // Storage that cannot be read has a banner of its own.
      () => undefined,
    );
  followIfOwn();
  const stop = credentialStore().subscribe(followIfOwn);
  return () => {
    isFollowing = false;
    stop();
  };
}

export function checkConnection(
  connection: Connection,
  depth: 'list' | 'list-and-key',
  key?: string,
): Promise<ConnectionCheck> {
  const { api, crashed } = servicesWorker();
  return callUnless(crashed, () => api.check(connection, depth, key));
}

/** For an address that the user has just typed, which needs no question before it is called. */
export function allowEndpoint(url: string): void {
  const origin = originOf(url);
  if (origin) allowOrigin(origin).catch(notifyFailure);
}
