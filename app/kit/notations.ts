/** How a number is typed. `read` gives NaN for what it cannot take. */
export interface Notation {
  readonly read: (text: string) => number;
  readonly write: (value: number) => string;
  readonly advice: string;
}

const plain = (value: number): string =>
  value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 15 });

function decimal(text: string, exponent = 0): number {
  // The exponent keeps 57.7% from becoming 0.5770000000000001.
  return /^(\d+[.,]?\d*|[.,]\d+)$/.test(text)
    ? Number(`${text.replace(',', '.')}e${exponent}`)
    : NaN;
}

const whole = (text: string): number => (/^\d{1,9}$/.test(text) ? Number(text) : NaN);
const within = (value: number, most: number): number => (value > 0 && value <= most ? value : NaN);

export const percentage: Notation = {
  read(text) {
    const share = decimal(text.replace(/\s*%$/, ''), -2);
    return share <= 1 ? share : NaN;
  },
  write: (share) => plain(share * 100),
  advice: 'Enter a number from 0 to 100.',
};

export const caseCount: Notation = { read: whole, write: plain, advice: 'Enter a whole number.' };

export const countUpTo = (most: number): Notation => ({
  read: (text) => within(whole(text), most),
  write: plain,
  advice: `Enter a whole number from 1 to ${most}.`,
});

export const amount: Notation = {
  // The comma of 1,800 could mean two things.
  read: (text) => (/^[1-9]\d*,\d{3}$/.test(text) ? NaN : decimal(text)),
  write: plain,
  advice: 'Enter a number such as 0.15 or 1500.',
};

export const seconds: Notation = {
  read: (text) => within(amount.read(text), 86_400),
  write: plain,
  advice: 'Enter a number above 0, up to 86400.',
};
