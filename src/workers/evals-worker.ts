import { expose } from 'comlink';
import { continueRun } from '#storage/evals/continue-run';
import {
  compareWithDraft,
  createRun,
  eraseDeletedEvals,
  keepBeforeRestore,
  openSnapshotSheet,
} from '#storage/evals/frozen-sheets';
import { importReport } from '#storage/evals/report-import';
import { isNextVersionEdited, openVersionSheet } from '#storage/evals/version-sheets';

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
