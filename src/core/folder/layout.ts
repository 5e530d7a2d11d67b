/** Where a suite's other files are. Several suites can share a folder, so each has a prefix. */
export function filesBeside(suitePath: string): {
  readonly suite: string;
  readonly baseline: string;
  /** A folder, with a `.jsonl` file for each rater. */
  readonly answers: string;
} {
  const suite = suitePath.replace(/^.*[\\/]/, '');
  const stem = suite.replace(/\.(?:ya?ml|json)$/i, '');
  const prefix = stem.toLowerCase() === 'suite' ? '' : `${stem}.`;
  return { suite, baseline: `${prefix}baseline.json`, answers: `${prefix}answers` };
}
