/**
 * McNemar's exact, two-sided test: the chance of a split at least this uneven if a changed verdict
 * were as likely to go either way.
 */
export function mcNemarP(fixed: number, broken: number): number {
  if (Math.abs(fixed - broken) <= 1) return 1;
  const [fewer, changed] = [Math.min(fixed, broken), fixed + broken];
  // The binomial tail is summed relative to its largest term, which is `term` × 2^`exponent`.
  // Scaling by powers of two loses no digits, and neither overflows nor underflows on the way.
  let [term, exponent, tail] = [1, 1 - changed, 1];
  for (let count = 1; count <= fewer; count++) {
    const growth = (changed - count + 1) / count;
    term = (term * (changed - count + 1)) / count;
    tail = 1 + tail / growth;
    if (term > 2 ** 64) [term, exponent] = [term / 2 ** 64, exponent + 64];
  }
  return Math.min(1, term * tail * 2 ** exponent);
}
