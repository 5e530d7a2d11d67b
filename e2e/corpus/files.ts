import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A path in the folder that was given to `npm run corpus`. */
export const corpusPath = (...parts: string[]): string =>
  join(process.env.GOLDSHEET_CORPUS!, ...parts);

export const parseLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Read without the product's parsers, so as to check them. */
export const readLines = (path: string) => parseLines(readFileSync(path, 'utf8'));

export const gsm8kPath = corpusPath('gsm8k', 'example_model_solutions.first500.jsonl');

/** What OpenAI's `is_correct` says of each of a model's solutions. */
export const gsm8kStatuses = (model: string): string[] =>
  readLines(gsm8kPath).map((row) => (row[model].is_correct ? 'pass' : 'fail'));
