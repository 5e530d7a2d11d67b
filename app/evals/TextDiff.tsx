import { diffWordsWithSpace } from 'diff';
import { useMemo, type ReactNode } from 'react';

const timeoutMs = 100;

export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const parts = useMemo(
    () =>
      diffWordsWithSpace(before, after, { timeout: timeoutMs }) ?? [
        { value: before, removed: true, added: false },
        { value: after, removed: false, added: true },
      ],
    [before, after],
  );
  return parts.map(({ value, added, removed }, index) => {
    const Part = added ? 'ins' : removed ? 'del' : 'span';
    return <Part key={index}>{value}</Part>;
  });
}
