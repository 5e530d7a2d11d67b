import { duplicateDataset } from '#storage/duplicate';
import { foldJournal } from '#storage/fold';
import { expose } from 'comlink';

const storageWork = { duplicateDataset, foldJournal };
export type StorageWork = typeof storageWork;

expose(storageWork);
