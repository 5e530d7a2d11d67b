import { Problem } from '#core/model/problem';

/** Takes the place of the commands that an exported copy leaves out. */
function refuse(): never {
  throw new Problem('This copy of goldsheet has only the commands “eval” and “gate”.');
}

export function addTeamCommand(): void {
  // Not even its options are in an exported copy.
}

export { refuse as convert, refuse as init, refuse as serve };
