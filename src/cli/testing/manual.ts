import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const projectFolder = fileURLToPath(new URL('../../../', import.meta.url));

export const readPage = (page: string) => readFileSync(projectFolder + page, 'utf8');

/** A page's fenced blocks, in order. */
export function blocksOf(page: string) {
  const markdown = readPage(page);
  return [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map((match) => ({
    place: `${page}:${markdown.slice(0, match.index).split('\n').length}`,
    language: match[1],
    text: match[2],
  }));
}

/** A shell block's lines. Each must succeed, unless its comment says "exits with N". */
export function commandsOf(text: string) {
  return text
    .split('\n')
    .map((line) => ({
      command: line.replace(/(^|\s+)#.*/, ''),
      status: Number(/#.*exits with (\d)/.exec(line)?.[1] ?? 0),
    }))
    .filter(({ command }) => command);
}
