// Apostrophes that are already there count as part of the pattern, so the guard can be undone.
const formulaStart = /^'*(?:[\t\r]|\s*[=+\-@])/;
const negativeNumber = /^-\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i;

/** Keeps a spreadsheet from running the cell as a formula. */
export function guardFormula(text: string): string {
  return formulaStart.test(text) && !negativeNumber.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && formulaStart.test(text) ? text.slice(1) : text;
}
