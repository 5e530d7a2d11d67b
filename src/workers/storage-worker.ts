import { expose } from 'comlink';
import { duplicateDataset } from '#storage/duplicate';

const storageWork = { duplicateDataset };
export type StorageWork = typeof storageWork;

expose(storageWork);
