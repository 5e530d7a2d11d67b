/** The 97.5th percentile of the standard normal distribution. */
const z = 1.959963984540054;

export type Interval = readonly [low: number, high: number];

/** Wilson's 95% interval for a share. Unlike the normal one, it holds up on few trials. */
export function wilsonInterval(successes: number, trials: number): Interval | undefined {
  if (trials === 0) return undefined;
  const centre = successes + z ** 2 / 2;
  const margin = z * Math.sqrt((successes * (trials - successes)) / trials + z ** 2 / 4);
  const scale = trials + z ** 2;
  return [
    successes === 0 ? 0 : (centre - margin) / scale,
    successes === trials ? 1 : (centre + margin) / scale,
  ];
}
