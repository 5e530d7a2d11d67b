import { setFlagsFromString } from 'node:v8';
import { isHeld } from '#core/model/lists/sequence';
import type { SuiteDataset } from '#core/report/suite-dataset';

/** A run over a file that is read in parts makes much garbage, and keeps little. */
export function fitHeapTo({ cases }: SuiteDataset): void {
  if (isHeld(cases)) return;
  // `eval` starts with the young generation fixed, but a batch dies young only if it fits there.
  setFlagsFromString('--semi-space-growth-factor=2');
  // V8 would let the heap reach four times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=60');
}
