import { openChannel } from '#storage/channel';
import { database, reconnect, reconnectIfFailed, watchConnection } from '#storage/database';
import { createDataset, eraseDataset } from '#storage/datasets';
import type * as ChangeParts from '#storage/change-parts';
import type * as Fold from '#storage/fold';
import { appendChange, loadDataset, readJournal } from '#storage/journal';
import { reinstatePreferences } from '#storage/preferences';
import { holdOpen, isLocked, isOpenElsewhere, tryLock } from '#storage/presence';
import { appendVerdicts, deleteVerdicts, readVerdicts, verdictKeys } from '#storage/verdicts';

export const browserStorage = {
  ...{ loadDataset, appendChange, readJournal },
  // Few datasets need these soon after opening, so they are loaded on demand.
  fold: (): Promise<typeof Fold> => import('#storage/fold'),
  parts: (): Promise<Pick<typeof ChangeParts, 'stageParts' | 'dropParts' | 'dropOrphans'>> =>
    import('#storage/change-parts'),
  hasParts: async (datasetId: string): Promise<boolean> =>
    (await database.changeParts.where({ datasetId }).count()) > 0,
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
