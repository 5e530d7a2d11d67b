import type { Assignment } from '../change';
import type { Draft } from '../draft';
import { dropHeldExamples } from './examples';
import { withFollowing } from './following';
import { pinToReplacedOutputs } from './replaced-outputs';
import type { Steps } from '../lists/steps';

/**
 * Applies assignments with what follows from them, and gives all as it took effect. `earlier` is the
 * undo step that they continue.
 */
export function* applyWhole(
  draft: Draft,
  assignments: readonly Assignment[],
  earlier?: readonly Assignment[],
): Steps<Assignment[]> {
  const applied = yield* withFollowing(draft, yield* draft.applying(assignments));
  const pins = yield* pinToReplacedOutputs(draft, earlier ? earlier.concat(applied) : applied);
  return applied.concat(
    yield* draft.applying(pins),
    draft.apply(yield* dropHeldExamples(draft, applied)),
  );
}
