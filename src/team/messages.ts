import { IncomingMessage, MessageType } from '@hocuspocus/server';
import * as Y from 'yjs';
import { TeamRefusal } from '#core/sharing/protocol/team-api';

/** One client's entry in an awareness message. A null state says that it has left. */
interface Presence {
  readonly client: number;
  readonly clock: number;
  readonly state: { readonly member?: unknown } | null;
}

type Content =
  | { readonly kind: 'open' }
  | { readonly kind: 'close' }
  | { readonly kind: 'syncStep1' }
  | { readonly kind: 'syncStep2' | 'update'; readonly update: Uint8Array }
  /** A provider also echoes the others' presence, which may be several in a message. */
  | { readonly kind: 'presence'; readonly only?: Presence };

/** What a provider may send. Anything else is refused, such as Hocuspocus's own broadcasts. */
export type Message = Content & { readonly name: string; readonly bytes: Uint8Array };

function readSync(reader: IncomingMessage): Content | undefined {
  const kind = (['syncStep1', 'syncStep2', 'update'] as const)[reader.readVarUint()];
  const update = reader.readVarUint8Array();
  if (kind !== 'syncStep1') return kind && { kind, update };
  Y.decodeStateVector(update);
  return { kind };
}

function readPresence(reader: IncomingMessage): Content {
  const entries = new IncomingMessage(reader.readVarUint8Array());
  if (entries.readVarUint() !== 1) return { kind: 'presence' };
  const [client, clock] = [entries.readVarUint(), entries.readVarUint()];
  const state = JSON.parse(entries.readVarString()) as Presence['state'];
  return { kind: 'presence', only: { client, clock, state } };
}

function readOpen(reader: IncomingMessage): Content {
  // Hocuspocus reads a token here. Ours came with the socket.
  reader.readVarUint();
  reader.readVarString();
  return { kind: 'open' };
}

const readers: Partial<Record<number, (reader: IncomingMessage) => Content | undefined>> = {
  [MessageType.Auth]: readOpen,
  [MessageType.Sync]: readSync,
  [MessageType.Awareness]: readPresence,
  [MessageType.CLOSE]: () => ({ kind: 'close' }),
};

export function readMessage(bytes: Uint8Array): Message {
  try {
    const reader = new IncomingMessage(bytes);
    const name = reader.readVarString();
    const content = readers[reader.readVarUint()]?.(reader);
    if (content) return { ...content, name, bytes };
  } catch {
    // Refused below, like a message of an unknown type.
  }
  throw new TeamRefusal('invalid', 'The team server cannot read a message from this page.');
}
