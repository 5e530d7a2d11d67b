import type { Run } from '#core/evals/model';
import type { Assignment, Change } from '#core/model/change';
import type { Progress } from './schemas';

/** The next of a run's results. Only the browser that makes the run writes them. */
export interface RunPart {
  readonly assignments: readonly Assignment[];
  /** As of these assignments and all before them. */
  readonly progress?: Progress;
}

const partCharacters = 2_000_000;

export const progressOf = ({ passes, isPassBegun, figures }: Progress | Run): Progress => ({
  passes,
  isPassBegun,
  figures,
});

/** Outputs, repeats and fetched cells. Never the models, which name connections, nor marks of due work. */
function resultIn(each: Assignment): [place: string, result: Assignment] | undefined {
  if (each.to === 'cell') {
    const { to, id, column, after } = each;
    return [JSON.stringify([id, to, column]), { to, id, column, after }];
  }
  if (each.to !== 'caseField' || (each.field !== 'output' && each.field !== 'repeats'))
    return undefined;
  const { to, id, field, after } = each;
  return [JSON.stringify([id, field]), { to, id, field, after } as Assignment];
}

/** The last value that the changes give each place. With neither that nor progress, there is no part. */
export function* partsOf(changes: readonly Change[], progress?: Progress): Generator<RunPart> {
  const results = new Map<string, Assignment>();
  for (const { assignments } of changes)
    for (const each of assignments) {
      const result = resultIn(each);
      if (result) results.set(...result);
    }
  let assignments: Assignment[] = [];
  let characters = 0;
  for (const each of results.values()) {
    if (characters > partCharacters) {
      yield { assignments };
      [assignments, characters] = [[], 0];
    }
    assignments.push(each);
    characters += JSON.stringify(each).length;
  }
  if (progress ?? assignments.length > 0) yield { assignments, progress };
}
