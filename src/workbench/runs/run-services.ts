import { noNetwork, type Services } from '#core/services/services';
import type { Sheet } from '#workbench/session/sheet';
import { callUnless, withServices } from './services';
import { countPausedRuns } from './service-status';
import { givingWayToScrolling } from './give-way';
import { GradingWorker } from './grading-worker';
import type { WithTools } from './sheet-run';

type WhenSaved = <Reply>(call: () => Promise<Reply>) => Promise<Reply>;

/**
 * The network for a run whose results are stored. From a failed write until all is saved again it
 * sends nothing, since what is paid for would be lost with the tab.
 */
export async function withRunServices<Result>(
  sheet: Sheet,
  signal: AbortSignal,
  task: (services: Services, whenSaved: WhenSaved) => Promise<Result>,
): Promise<Result> {
  let saved: Promise<void> | undefined;
  const ended = new AbortController();
  const watch = (): void => {
    if (sheet.saving !== 'failed' || saved) return;
    countPausedRuns(sheet.id, 1);
    saved = sheet.whenSaved(ended.signal).then(() => {
      saved = undefined;
      countPausedRuns(sheet.id, -1);
    });
  };
  const whenSaved: WhenSaved = async (call) => {
    const pause = saved;
    if (pause) await callUnless(signal, () => pause);
    return call();
  };
  watch();
  const stopWatching = sheet.subscribe({ onSaving: watch });
  try {
    return await withServices(sheet, signal, (services) =>
      task(
        {
          ...services,
          chat: (request) => whenSaved(() => services.chat(request)),
          embed: (model, texts) => whenSaved(() => services.embed(model, texts)),
          http: (call) => whenSaved(() => services.http(call)),
        },
        whenSaved,
      ),
    );
  } finally {
    stopWatching();
    ended.abort();
  }
}

/** Enough to keep the worker busy while the page paints and stores. */
const batchesAhead = 3;

/** Only a run that makes calls starts the worker that holds the keys. */
function browserTools(worker: GradingWorker, pause: () => Promise<void>): WithTools {
  return (sheet, { network, signal }, task) => {
    worker.forgetTimeouts();
    const start = (services: Services, whenSaved?: WhenSaved): ReturnType<typeof task> =>
      task({
        ...{ services, gradeLocal: worker.grade, batchesAhead, pause },
        runCommand:
          whenSaved &&
          ((command, input) =>
            whenSaved(async () => {
              const { runLinkedCommand } = await import('#storage/folder/linked-commands');
              return runLinkedCommand(sheet.frozen?.datasetId ?? sheet.id, command, input, signal);
            })),
      });
    return network ? withRunServices(sheet, signal, start) : start(noNetwork());
  };
}

/** For runs that follow one another: a new worker takes a while to load, and to get up to speed. */
export async function withOneGrader<Result>(
  runs: (withTools: WithTools, worker: GradingWorker) => Promise<Result>,
): Promise<Result> {
  const worker = new GradingWorker();
  const ended = new AbortController();
  try {
    return await runs(browserTools(worker, givingWayToScrolling(ended.signal)), worker);
  } finally {
    ended.abort();
    worker.close();
  }
}

export const withBrowserTools: WithTools = (...given) =>
  withOneGrader((withTools) => withTools(...given));
