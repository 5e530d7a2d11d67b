import { filesBeside } from '#core/folder/layout';
import type { LinkStatus } from '#core/folder/link-status';

export const sharedParts =
  'cases, columns, criteria, prompts, variants, models, questions, guidelines, the gate, ratings and answers';
export const browserParts =
  'keys and secrets, outputs made by runs, verdicts, evals, failure modes, the split among people, and the layout of the columns';

/** As one word for a POSIX shell or, if the `whole` path is Windows's, for PowerShell. */
function quoted(path: string, whole = path): string {
  if (/^[\w/.-]+$/.test(path)) return path;
  // PowerShell takes curly quotes for straight ones.
  const inner = whole.startsWith('/')
    ? path.replaceAll("'", String.raw`'\''`)
    : path.replace(/['‘’‚‛]/g, '$&$&');
  return `'${inner}'`;
}

/** To be run in the suite's folder. */
export function evalCommand(key: string, hasBaseline: boolean): string {
  const { suite, baseline } = filesBeside(key);
  const word = (name: string): string => quoted(name.replace(/^-/, './-'), key);
  return `goldsheet eval ${word(suite)}${hasBaseline ? ` --baseline ${word(baseline)}` : ''}`;
}

/** It names the port, since the browser keeps other datasets for any other. */
export function serveCommand(
  { suite, folder }: Pick<LinkStatus, 'suite' | 'folder'>,
  port: string,
): string {
  const flag = folder?.allowsCommands ? ' --allow-commands' : '';
  return `goldsheet serve ${quoted(folder?.served ?? suite)} --port ${port || 80}${flag}`;
}
