import { InvalidArgumentError } from 'commander';
import type { Shard } from '#core/report/report';

type Parser = (text: string) => number;

function numberLike(pattern: RegExp, most: number, advice: string): Parser {
  return (text) => {
    if (pattern.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Use ${advice}.`);
  };
}

const [fromOne, decimal] = [/^[1-9]\d*$/, /^(\d+\.?\d*|\.\d+)$/];

export const parsePort = numberLike(/^\d+$/, 65_535, 'a whole number up to 65535');
export const parseShare = numberLike(decimal, 1, 'a number from 0 to 1, such as 0.8 for 80%');
export const parseLine = numberLike(fromOne, Infinity, 'a line number, counting from 1');
export const countUpTo = (most: number): Parser =>
  numberLike(fromOne, most, `a whole number from 1 to ${most}`);

export function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^\d{1,4}\/\d{1,4}$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Use I/N with I from 1 to N, such as 2/4. N is at most 9999.');
}

/** A path is refused, not dropped: it would seem to narrow what is relayed. */
export function addOrigin(text: string, earlier: readonly string[] = []): string[] {
  const url = /^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && url.href === `${url.origin}/`) return [...earlier, url.origin];
  throw new InvalidArgumentError('Use an origin with no path, such as http://localhost:8000.');
}

export function addText(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}
