import { notify } from '#workbench/notices';
import type { KeyboardEvent } from 'react';
import { letterOf } from './keys';

const pauseMs = 1500;

/**
 * For a place where single letters are shortcuts. The function tells whether a key is part of a word
 * typed there by mistake: the "a" of "hola" must not replace the expected value with the output.
 */
export function watchForWords(
  shortcuts: readonly string[],
  advice: string,
): (event: KeyboardEvent) => boolean {
  let lastLetterAt = -Infinity;
  return (event) => {
    if (!/^.$/u.test(event.key) || event.ctrlKey || event.metaKey) {
      if (!['Shift', 'Dead'].includes(event.key)) lastLetterAt = -Infinity;
      return false;
    }
    const isMidWord = Date.now() - lastLetterAt < pauseMs;
    const startsWord = /[\p{L}\p{N}]/u.test(event.key) && !shortcuts.includes(letterOf(event));
    if (!isMidWord && !startsWord) return false;
    lastLetterAt = Date.now();
    if (!isMidWord) notify({ text: advice });
    return true;
  };
}
