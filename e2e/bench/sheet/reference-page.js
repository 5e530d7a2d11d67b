/* global agGrid, Papa */
import { distance } from './levenshtein.js';

let rows = [];
let grid;

async function parse() {
  const text = await document.querySelector('[type=file]').files[0].text();
  return Papa.parse(text, { header: true }).data;
}

const settled = (target, event) =>
  new Promise((resolve, reject) => {
    target.addEventListener(event, () => resolve(target.result));
    target.addEventListener('error', () => reject(target.error));
  });

/** Cloned, so that each cell is a string of its own rather than a slice of the file. */
window.load = async () => void (rows = structuredClone(await parse()));

/** The least that any import does. */
window.timeImportFloor = async () => {
  const opening = indexedDB.open(`floor ${Math.random()}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore('pages');
  const database = await settled(opening, 'success');
  const start = performance.now();
  const parsed = await parse();
  const transaction = database.transaction('pages', 'readwrite');
  for (let first = 0; first < parsed.length; first += 256) {
    transaction.objectStore('pages').put(parsed.slice(first, first + 256), first);
  }
  await settled(transaction, 'complete');
  return performance.now() - start;
};

/** The four checks with nothing kept but a count of passes. */
window.timeBareLoop = (pattern, threshold) => {
  const start = performance.now();
  const regex = new RegExp(pattern);
  const passes = [0, 0, 0, 0];
  for (const { answer, expected, keyword } of rows) {
    if (answer === expected) passes[0]++;
    if (answer.includes(keyword)) passes[1]++;
    if (regex.test(answer)) passes[2]++;
    const longer = Math.max(answer.length, expected.length);
    if (1 - distance(answer, expected) / longer >= threshold) passes[3]++;
  }
  return { time: performance.now() - start, passes };
};

window.closeGrid = () => grid?.destroy();

document.querySelector('button').onclick = () => {
  grid = agGrid.createGrid(document.querySelector('#grid'), {
    rowData: rows,
    columnDefs: Object.keys(rows[0]).map((field) => ({ field, editable: true })),
    rowHeight: 33,
    enterNavigatesVerticallyAfterEdit: true,
    // Goldsheet has no such animation, which would count against AG Grid.
    animateRows: false,
  });
};

document.querySelector('[type=search]').oninput = ({ target }) =>
  grid.setGridOption('quickFilterText', target.value);
