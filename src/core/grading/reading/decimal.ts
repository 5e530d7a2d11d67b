/** `units` × 10^`exponent`. Exact, so long integers and tolerances such as 0.1 compare rightly. */
interface Decimal {
  readonly units: bigint;
  readonly exponent: number;
}

/** Reads a number as JSON or JavaScript spells it. */
function decimalOf(digits: string): Decimal {
  const [mantissa = '', power = '0'] = digits.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  return { units: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

export function timesTenTo(digits: string, power: number): string {
  const [mantissa = '', own = '0'] = digits.toLowerCase().split('e');
  return `${mantissa}e${Number(own) + power}`;
}

export function isWithin(a: string, b: string, tolerance = 0): boolean {
  if (a === b) return true;
  if (tolerance === 0 && Number(a) !== Number(b)) return false;
  const numbers = [a, b, String(tolerance)].map(decimalOf);
  const finest = Math.min(...numbers.map(({ exponent }) => exponent));
  // Scaling by an absurd power would take minutes.
  if (numbers.some(({ exponent }) => !(exponent - finest < 20_000))) return false;
  const [first = 0n, second = 0n, limit = 0n] = numbers.map(
    ({ units, exponent }) => units * 10n ** BigInt(exponent - finest),
  );
  return first - second <= limit && second - first <= limit;
}
