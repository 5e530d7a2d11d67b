import { Chore } from './chore';
import type { Companion, CompanionContext, OpenCompanion } from './companion';

interface ErrandsHost {
  readonly signal: AbortSignal;
  /** Before trying again. */
  readonly delayMs: number;
  readonly onChange: () => void;
  readonly onSuccess: () => void;
  readonly onFailure: (error: unknown) => Promise<void> | void;
}

/** A link's work with the server beside its turns. It holds up no edit, and is tried until done. */
export class Errands {
  private readonly chores: Chore[] = [];
  private readonly companions: Companion[] = [];

  constructor(private readonly host: ErrandsHost) {}

  get areDone(): boolean {
    return this.chores.every(({ isDone }) => isDone);
  }

  get unread(): string | undefined {
    return this.companions.flatMap((each) => each.unread ?? []).join(' ') || undefined;
  }

  add(work: () => Promise<void>, mayStart: () => boolean): Chore {
    const chore: Chore = new Chore(() => this.attempt(chore, work), mayStart, this.host.onChange);
    this.chores.push(chore);
    return chore;
  }

  addCompanion(
    open: OpenCompanion,
    context: Omit<CompanionContext, 'wake'>,
    mayStart: () => boolean,
  ): void {
    const { ask } = this.add(() => companion.exchange(), mayStart);
    const companion: Companion = open({ ...context, wake: ask });
    this.companions.push(companion);
  }

  askAll(): void {
    for (const chore of this.chores) chore.ask();
  }

  startIfDue(): void {
    for (const chore of this.chores) chore.startIfDue();
  }

  onConnected(): void {
    for (const each of this.companions) each.onConnected?.();
  }

  private async attempt(chore: Chore, work: () => Promise<void>): Promise<void> {
    const { host } = this;
    try {
      await work();
      host.onSuccess();
    } catch (error) {
      if (host.signal.aborted) return;
      await host.onFailure(error);
      await new Promise((resolve) => setTimeout(resolve, host.delayMs));
      chore.ask();
    }
  }
}
