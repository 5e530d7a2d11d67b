import { categoricalColumns, valueCounts } from '#core/model/categories';
import type { Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { looseText } from '#core/model/names';
import { useEffect, useState } from 'react';
import { useWorkbench } from '../workbench-context';

const mostShown = 6;
const sampleSize = 1500;

/** From an even sample and the newest cases, so that it takes the same time at any size. */
function categoriesOf(draft: Draft, column: Column): string[] {
  const { caseIds } = draft;
  const stride = Math.max(1, caseIds.length / sampleSize);
  const sample = Array.from(
    { length: Math.min(sampleSize, caseIds.length) },
    (_, index) => caseIds[Math.floor(index * stride)] ?? '',
  );
  const cases = draft.casesWith([...new Set([...sample, ...caseIds.slice(-100)])]);
  if (categoricalColumns(cases, [column]).length === 0) return [];
  return valueCounts(cases, column.id).map(({ value }) => value);
}

/** A categorical column's values that begin like what is being typed. */
export function useSuggestions(column: Column | undefined, typed: string | undefined): string[] {
  const workbench = useWorkbench();
  const [values, setValues] = useState<string[]>([]);
  const isTyping = typed !== undefined;
  useEffect(() => {
    if (!column || !isTyping) return;
    // After the first character has been painted.
    const timer = setTimeout(() => setValues(categoriesOf(workbench.draft, column)), 40);
    return () => clearTimeout(timer);
  }, [workbench, column, isTyping]);
  if (!typed || values.length === 0 || values.includes(typed)) return [];
  const start = looseText(typed);
  return values.filter((value) => looseText(value).startsWith(start)).slice(0, mostShown);
}
