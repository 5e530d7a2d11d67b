import { createStore } from 'zustand/vanilla';
import type { Pause } from '#workers/services-worker';

interface EndpointQuestion {
  readonly sheetId: string;
  readonly origin: string;
  readonly answer: (isAllowed: boolean) => void;
}

interface ServiceStatus {
  readonly pause?: Pause;
  /** Runs that wait for permission to call an address that came with a dataset. */
  readonly questions: readonly EndpointQuestion[];
  /** By sheet: how many runs send nothing until storage works again. */
  readonly pausedRuns: Readonly<Record<string, number | undefined>>;
  /** By dataset: what providers did not get as it was set. */
  readonly requestNotices: Readonly<Record<string, readonly string[] | undefined>>;
}

export const serviceStatus = createStore<ServiceStatus>(() => ({
  questions: [],
  pausedRuns: {},
  requestNotices: {},
}));

export function countPausedRuns(sheetId: string, more: number): void {
  serviceStatus.setState(({ pausedRuns }) => ({
    pausedRuns: { ...pausedRuns, [sheetId]: (pausedRuns[sheetId] ?? 0) + more },
  }));
}

export function addRequestNotice(datasetId: string, notice: string): void {
  serviceStatus.setState(({ requestNotices }) => {
    const notices = [...new Set(requestNotices[datasetId]).add(notice)];
    return { requestNotices: { ...requestNotices, [datasetId]: notices } };
  });
}

export function dismissRequestNotices(datasetId: string): void {
  serviceStatus.setState(({ requestNotices }) => ({
    requestNotices: { ...requestNotices, [datasetId]: undefined },
  }));
}

/** Resolves to false if the run ends first. */
export function askAboutEndpoint(
  sheetId: string,
  origin: string,
  signal: AbortSignal,
): Promise<boolean> {
  if (signal.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    const answer = (isAllowed: boolean): void => {
      serviceStatus.setState(({ questions }) => ({
        questions: questions.filter((other) => other.answer !== answer),
      }));
      resolve(isAllowed);
    };
    signal.addEventListener('abort', () => answer(false));
    serviceStatus.setState(({ questions }) => ({
      questions: [...questions, { sheetId, origin, answer }],
    }));
  });
}
