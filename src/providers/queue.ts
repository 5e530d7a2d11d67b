import PQueue from 'p-queue';
import { Problem } from '#core/model/problem';
import { defaultConcurrency, RunStopped } from '#core/services/services';
import { Setback } from './failures';

const attemptsFor: Record<Setback['kind'], number> = { 'rate-limit': 8, server: 4, network: 3 };
const longestWaitMs = 5 * 60_000;

export interface Pause {
  /** As `Date.now()` counts. */
  readonly until: number;
  readonly reason: string;
}

interface QueueOptions {
  readonly concurrency?: number;
  /** The least wait after a first setback. It doubles with each attempt. */
  readonly backoffMs?: number;
  readonly onPause?: (pause: Pause) => void;
}

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal.addEventListener('abort', wake);
  });
}

/** Bounds the calls in flight. When one meets a setback, all calls to that origin wait with it. */
export class RequestQueue {
  private readonly slots: PQueue;
  private readonly pausedUntil = new Map<string, number>();

  constructor(private readonly options: QueueOptions = {}) {
    this.slots = new PQueue({ concurrency: options.concurrency ?? defaultConcurrency });
  }

  get concurrency(): number {
    return this.slots.concurrency;
  }

  set concurrency(limit: number) {
    this.slots.concurrency = limit;
  }

  /** A call keeps its slot between attempts. Rejects with the last `Setback` if none passes. */
  run<Result>(
    origin: string,
    attempt: () => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const persist = async (): Promise<Result> => {
      for (let attempts = 1; ; attempts++) {
        while (this.waitFor(origin) > 0 && !signal.aborted) {
          await sleep(this.waitFor(origin), signal);
        }
        signal.throwIfAborted();
        try {
          return await attempt();
        } catch (error) {
          if (!(error instanceof Setback)) throw error;
          this.backOff(origin, error, attempts);
        }
      }
    };
    return this.slots.add(persist, { signal });
  }

  private waitFor(origin: string): number {
    return (this.pausedUntil.get(origin) ?? 0) - Date.now();
  }

  private backOff(origin: string, setback: Setback, attempts: number): void {
    const { kind, message, delayMs } = setback;
    if (attempts >= attemptsFor[kind]) {
      if (kind === 'network') throw setback;
      if (kind === 'server') throw new Problem(message);
      throw new RunStopped(`The rate limit did not lift. Try fewer calls at once. ${message}`);
    }
    if (delayMs !== undefined && delayMs > longestWaitMs) {
      const minutes = Math.ceil(delayMs / 60_000);
      throw new RunStopped(`The server asks for a wait of ${minutes} minutes. ${message}`);
    }
    const doubled = (this.options.backoffMs ?? 500) * 2 ** (attempts - 1);
    const wait = Math.max(delayMs ?? 0, Math.ceil(doubled * (1 + Math.random() / 4)));
    if (wait <= this.waitFor(origin)) return;
    const until = Date.now() + wait;
    this.pausedUntil.set(origin, until);
    this.options.onPause?.({ until, reason: message });
  }
}
