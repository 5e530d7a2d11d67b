import { openChannel } from '#storage/channel';
import { database, reconnect, reconnectIfFailed, watchConnection } from '#storage/database';
import { createDataset, eraseDataset } from '#storage/datasets';
import { appendChange, loadDataset, readJournal } from '#storage/journal';
import { reinstatePreferences } from '#storage/preferences';
import { holdOpen, isLocked, isOpenElsewhere, tryLock } from '#storage/presence';
import { appendVerdicts, deleteVerdicts, readVerdicts, verdictKeys } from '#storage/verdicts';
import { withStorageWorker } from './workers';

export const browserStorage = {
  ...{ loadDataset, appendChange, readJournal },
  foldJournal: (id: string, through: number): Promise<'later' | undefined> =>
    withStorageWorker((worker) => worker.foldJournal(id, through)),
  ...{ appendVerdicts, verdictKeys, readVerdicts, deleteVerdicts },
  isShared: async (datasetId: string): Promise<boolean> => !!(await database.shares.get(datasetId)),
  // What tabs know of each other.
  ...{ openChannel, holdOpen, isOpenElsewhere, tryLock, isLocked },
  // Recovery.
  ...{ watchConnection, reconnect, reconnectIfFailed },
  ...{ reinstatePreferences, eraseDataset, createDataset },
};

/** All that a sheet needs of the world. Tests give it one that is kept in memory. */
export type SheetStorage = Readonly<typeof browserStorage>;
