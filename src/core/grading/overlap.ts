type Tokens = readonly string[];

/** How many of `output`'s items are in `reference`, each of those being used once. */
function sharedCount(output: Tokens, reference: Tokens): number {
  const unused = new Map<string, number>();
  for (const item of reference) unused.set(item, (unused.get(item) ?? 0) + 1);
  let shared = 0;
  for (const item of output) {
    const left = unused.get(item);
    if (!left) continue;
    unused.set(item, left - 1);
    shared++;
  }
  return shared;
}

export function tokenF1(output: Tokens, reference: Tokens): number {
  return (2 * sharedCount(output, reference)) / (output.length + reference.length);
}

/** The F1 of the longest common subsequence. */
export function rougeL(output: Tokens, reference: Tokens): number {
  const ids = new Map(reference.map((token, index) => [token, index]));
  const referenceIds = Int32Array.from(reference, (token) => ids.get(token) ?? 0);
  const lengths = new Int32Array(reference.length);
  for (const token of output) {
    const id = ids.get(token);
    if (id === undefined) continue;
    let diagonal = 0;
    let left = 0;
    for (let index = 0; index < lengths.length; index++) {
      const above = lengths[index] as number;
      left = referenceIds[index] === id ? diagonal + 1 : Math.max(left, above);
      lengths[index] = left;
      diagonal = above;
    }
  }
  return (2 * (lengths.at(-1) ?? 0)) / (output.length + reference.length);
}

function grams(tokens: Tokens, size: number): Tokens {
  if (size === 1) return tokens;
  return tokens.slice(size - 1).map((_, start) => tokens.slice(start, start + size).join(' '));
}

/**
 * Sentence BLEU over 1- to 4-grams, or as many sizes as a shorter output has. A size with no match
 * counts 0.1 of one: smoothing method 1 of Chen and Cherry (2014).
 */
export function bleu(output: Tokens, reference: Tokens): number {
  const sizes = Math.min(4, output.length);
  let logSum = 0;
  for (let size = 1; size <= sizes; size++) {
    const shared = sharedCount(grams(output, size), grams(reference, size));
    if (shared === 0 && size === 1) return 0;
    logSum += Math.log((shared || 0.1) / (output.length - size + 1));
  }
  const logBrevity = Math.min(0, 1 - reference.length / output.length);
  return Math.exp(logBrevity + logSum / sizes);
}
