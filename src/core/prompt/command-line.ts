// A command as a person types it. No shell reads it.
import type { OutputSource } from '#core/model/dataset';

export function commandWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export function commandLine(source?: OutputSource): string {
  const quoted = (word: string): string =>
    /^[^\s"']+$/.test(word) ? word : `"${word.replaceAll('"', `"'"'"`)}"`;
  return source?.kind === 'command' ? source.command.map(quoted).join(' ') : '';
}
