import { exportFile } from '../export';
import { importFile } from '../import';

export const read = (text, fileName = 'cases.csv', options = {}) =>
  importFile(typeof text === 'string' ? new TextEncoder().encode(text) : text, fileName, options);

export const namesOf = ({ columns }) => columns.map(({ name }) => name);

/** The column names, then the cells of each case. */
export const gridOf = (file) => [
  namesOf(file),
  ...file.cases.map(({ cells }) => file.columns.map(({ id }) => cells[id] ?? '')),
];

export const readGrid = async (...given) => gridOf(await read(...given));

export function write(format, content, mapping?) {
  const source = { criteria: [], verdictOf: () => undefined, viewer: 'me', ...content };
  return [...exportFile(format, source, mapping)].join('');
}

export const problemOf = (reading) =>
  reading.then(
    () => Promise.reject(new Error('The file was accepted.')),
    (problem) => problem,
  );
