import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import * as Y from 'yjs';
import { TeamSocket } from './team-socket';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Over a network that does only what the test says, and never confirms a close. */
function openSocket() {
  const wires: Wire[] = [];
  class Wire extends EventTarget {
    readonly OPEN = 1;
    readyState = 0;
    constructor() {
      super();
      wires.push(this);
    }
    send() {}
    close() {
      this.readyState = 2;
    }
    emit(type: string, fields = {}) {
      if (type === 'open') this.readyState = this.OPEN;
      this.dispatchEvent(Object.assign(new Event(type), fields));
    }
    greet() {
      this.emit('open');
      this.emit('message', { data: JSON.stringify({ kind: 'alive' }) });
    }
  }
  const socket = new TeamSocket({
    server: 'http://127.0.0.1',
    dataset: 'd',
    token: 'token',
    dataVersion: 1,
    WebSocket: Wire as never,
    onMembers: () => {},
    onRefusal: () => {},
  });
  onTestFinished(() => socket.destroy());
  return { socket, wires };
}

test('the documents hear that a silent connection was given up', async () => {
  const { socket, wires } = openSocket();
  await vi.advanceTimersByTimeAsync(0);
  wires[0]!.greet();
  const provider = socket.provide({ kind: 'cases', page: 0 }, new Y.Doc());
  provider.synced = true;
  socket.lastMessageReceived = 1;
  await vi.advanceTimersByTimeAsync(12_000);
  expect([wires.length, provider.synced]).toEqual([2, false]);
});

test('after a close that came before any message, a working connection is not replaced', async () => {
  const { wires } = openSocket();
  await vi.advanceTimersByTimeAsync(0);
  const random = vi.spyOn(Math, 'random').mockReturnValue(0.99);
  onTestFinished(() => random.mockRestore());
  // Each failure makes the wait for the next attempt longer.
  for (const at of [0, 1, 2]) {
    if (at === 2) wires[at]!.emit('open');
    wires[at]!.emit('close');
    while (wires.length < at + 2) await vi.advanceTimersByTimeAsync(100);
  }
  const working = wires.at(-1)!;
  working.greet();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(working.readyState).toBe(working.OPEN);
});

test('one that is stopped while it waits to reconnect stays closed until it is told to connect', async () => {
  const { socket, wires } = openSocket();
  await vi.advanceTimersByTimeAsync(0);
  wires[0]!.greet();
  wires[0]!.emit('close');
  socket.disconnect();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(wires).toHaveLength(1);
  void socket.connect();
  await vi.advanceTimersByTimeAsync(0);
  expect(wires).toHaveLength(2);
});

test('others’ presence is not sent back to the server, and one’s own is sent', async () => {
  const { socket, wires } = openSocket();
  await vi.advanceTimersByTimeAsync(0);
  wires[0]!.greet();
  const provider = socket.provide({ kind: 'setup' }, new Y.Doc());
  await vi.advanceTimersByTimeAsync(0);
  const sent = vi.spyOn(wires[0]!, 'send');
  const awareness = provider.awareness!;
  const other = awareness.clientID + 1;
  awareness.states.set(other, { member: 'other' });
  awareness.meta.set(other, { clock: 1, lastUpdated: 0 });
  awareness.emit('update', [{ added: [other], updated: [], removed: [] }, provider]);
  expect(sent).not.toHaveBeenCalled();
  awareness.setLocalState({ member: 'me' });
  expect(sent).toHaveBeenCalledOnce();
});
