import { messageOf } from '#core/model/problem';
import type { Steps } from '#core/model/lists/steps';
import { finishSteps, ifShort } from '#workbench/session/steps';
import { useMemo } from 'react';
import { useTaskFor, type TaskState } from './use-task';

/** Works something out for each new `input`: while rendering if that is short, and else in slices. */
export function useSteps<Input, Result extends object>(
  input: Input | undefined,
  work: (input: Input) => Steps<Result>,
): TaskState<Result, number> {
  const short = useMemo(() => {
    try {
      const result = input === undefined ? undefined : ifShort(work(input));
      return result && { result };
    } catch (cause) {
      return { error: messageOf(cause), cause };
    }
    // eslint-disable-next-line react-hooks/exhaustive-deps -- as in `useTaskFor`, only the input counts
  }, [input]);
  const long = useTaskFor<Input, Result>(short ? undefined : input, (given, signal, report) =>
    finishSteps(work(given), signal, (done, total) => report(done / total)),
  );
  return short ?? long;
}
