import {
  compareWithDraft,
  createRun,
  eraseDeletedEvals,
  openSnapshotSheet,
  openVersionSheet,
} from '#storage/frozen-sheets';
import { importReport } from '#storage/report-import';
import { expose } from 'comlink';

const evalsWork = {
  importReport,
  compareWithDraft,
  createRun,
  eraseDeletedEvals,
  openSnapshotSheet,
  openVersionSheet,
};
export type EvalsWork = typeof evalsWork;

expose(evalsWork);
