import { setTimeout } from 'node:timers/promises';
import { Relay } from './relay';
import type { Sockets } from './sockets';

export interface PeerOptions {
  readonly redis?: string;
  /** Between two looks at the store, for what Redis did not bring. */
  readonly catchUpMs?: number;
}

/** The other instances on the same database. */
interface Peers {
  readonly relay?: Relay;
  stop(): Promise<void>;
}

/**
 * Redis makes it quick, and the store makes it certain: Redis keeps nothing for an instance that
 * was cut off, and an instance can be killed between storing an update and relaying it.
 */
export async function joinPeers(
  sockets: Sockets,
  { redis, catchUpMs = 1000 }: PeerOptions,
  log: (line: string) => void,
): Promise<Peers> {
  const onChanged = (dataset: string): void => {
    if (sockets.datasets().has(dataset)) void sockets.refresh(dataset);
  };
  const relay = redis === undefined ? undefined : new Relay(redis, { onChanged, log });
  await relay?.connect(sockets.documents.hocuspocus);

  const stopping = new AbortController();
  async function follow(): Promise<void> {
    while (await setTimeout(catchUpMs, true, { signal: stopping.signal }).catch(() => false)) {
      for (const dataset of sockets.datasets()) await sockets.catchUp(dataset);
    }
  }
  const following = follow();
  return {
    relay,
    stop() {
      stopping.abort();
      return following;
    },
  };
}
