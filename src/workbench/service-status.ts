import type { Pause } from '#workers/services-worker';
import { createStore } from 'zustand/vanilla';

export interface EndpointQuestion {
  readonly origin: string;
  readonly answer: (isAllowed: boolean) => void;
}

interface ServiceStatus {
  readonly pause?: Pause;
  /** Runs that wait for leave to call an address that came with a dataset. */
  readonly questions: readonly EndpointQuestion[];
}

export const serviceStatus = createStore<ServiceStatus>(() => ({ questions: [] }));

/** Resolves to false if the run ends first. */
export function askAboutEndpoint(origin: string, signal: AbortSignal): Promise<boolean> {
  if (signal.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    const answer = (isAllowed: boolean): void => {
      serviceStatus.setState(({ questions }) => ({
        questions: questions.filter((other) => other.answer !== answer),
      }));
      resolve(isAllowed);
    };
    signal.addEventListener('abort', () => answer(false));
    serviceStatus.setState(({ questions }) => ({ questions: [...questions, { origin, answer }] }));
  });
}
