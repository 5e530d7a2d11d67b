import { noNetwork, type Services } from '#core/services/services';
import type { Sheet } from '#workbench/session/sheet';
import { callUnless, withServices } from './services';
import { countPausedRuns } from './service-status';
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

/** Only a run that makes calls starts the worker that holds the keys. */
export const withBrowserTools: WithTools = async (sheet, { network, signal }, task) => {
  const worker = new GradingWorker();
  const start = (services: Services, whenSaved?: WhenSaved): ReturnType<typeof task> =>
    task({
      services,
      gradeLocal: worker.grade,
      runCommand:
        whenSaved &&
        ((command, input) =>
          whenSaved(async () => {
            const { runLinkedCommand } = await import('#storage/folder/linked-commands');
            return runLinkedCommand(sheet.frozen?.datasetId ?? sheet.id, command, input, signal);
          })),
    });
  try {
    return await (network ? withRunServices(sheet, signal, start) : start(noNetwork()));
  } finally {
    worker.close();
  }
};
