import { expose } from 'comlink';
import { continueRun } from '#storage/continue-run';
import {
  compareWithDraft,
  createRun,
  eraseDeletedEvals,
  keepBeforeRestore,
  openSnapshotSheet,
} from '#storage/frozen-sheets';
import { importReport } from '#storage/report-import';
import { isNextVersionEdited, openVersionSheet } from '#storage/version-sheets';

const evalsWork = {
  importReport,
  continueRun,
  compareWithDraft,
  createRun,
  eraseDeletedEvals,
  keepBeforeRestore,
  openSnapshotSheet,
  openVersionSheet,
  isNextVersionEdited,
};
export type EvalsWork = typeof evalsWork;

expose(evalsWork);
