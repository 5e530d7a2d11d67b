import {
  compareWithDraft,
  createRun,
  eraseDeletedEvals,
  openSnapshotSheet,
  openVersionSheet,
} from '#storage/frozen-sheets';
import { expose } from 'comlink';

const evalsWork = {
  compareWithDraft,
  createRun,
  eraseDeletedEvals,
  openSnapshotSheet,
  openVersionSheet,
};
export type EvalsWork = typeof evalsWork;

expose(evalsWork);
