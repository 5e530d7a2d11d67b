/** Workers that are started before they are needed, while the user is still typing. */
export class SpareWorkers {
  private readonly spares = new Set<Worker>();

  constructor(private readonly start: () => Worker) {}

  /** Returns a function that ends those that were not taken. */
  prepare(count: number): () => void {
    const started = Array.from({ length: count }, this.start);
    for (const worker of started) {
      this.spares.add(worker);
      // It would never answer. Another is started when one is needed, and reports its own failure.
      worker.onerror = () => this.discard(worker);
    }
    return () => started.forEach((worker) => this.discard(worker));
  }

  take(): Worker {
    const [worker = this.start()] = this.spares;
    this.spares.delete(worker);
    return worker;
  }

  private discard(worker: Worker): void {
    if (this.spares.delete(worker)) worker.terminate();
  }
}
