/**
 * A 53-bit hash that tells whether text has changed. It is stored with ratings and verdicts,
 * so its results must never change. It is not cryptographic.
 */
export function fingerprint(...texts: readonly string[]): number {
  let low = 0x811c9dc5;
  let high = 0x27d4eb2f;
  for (const text of texts) {
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      low = Math.imul(low ^ unit, 0x01000193);
      high = Math.imul(high ^ unit ^ (high >>> 15), 0x85ebca6b);
    }
    // The length keeps ("ab", "c") apart from ("a", "bc").
    low = Math.imul(low ^ (low >>> 13) ^ ~text.length, 0xc2b2ae35);
    high = Math.imul(high ^ (high >>> 16) ^ text.length, 0x9e3779b1);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
