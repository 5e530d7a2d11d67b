import { replaceFilter } from '#core/view/filters';
import { sheetColumns } from '#core/view/sheet-columns';
import type { Query } from '#core/view/view';
import { X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { focusSheet } from '../../kit/focus';
import { describeFilter, describeSort } from './filter-labels';
import { useView, useWorkbench } from '../workbench-context';

export function FilterChips(): ReactNode {
  const workbench = useWorkbench();
  const { filters, sort, search } = useView((state) => state.query);
  const columns = useView(sheetColumns);
  const labels = useMemo(
    () => filters.map((filter) => describeFilter(filter, workbench)),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- a label holds their names
    [workbench, filters, columns],
  );
  const matchesNone = useView(({ viewIds, caseCount }) => viewIds.length === 0 && caseCount > 0);
  if (filters.length === 0 && !sort && !matchesNone) return null;
  const apply = (changes: Partial<Query>) => () => {
    workbench.setQuery(changes);
    focusSheet();
  };
  const chip = (kind: string, text: string, without: Partial<Query>): ReactNode => (
    <Button
      key={text}
      small
      className="chip"
      aria-label={`Remove ${kind} ${text}`}
      onClick={apply(without)}
    >
      <span className="truncate">{text}</span>
      <X />
    </Button>
  );
  return (
    <div className="filter-chips row" role="group" aria-label="Active filters">
      {sort && chip('sort', describeSort(sort, workbench.draft), { sort: undefined })}
      {filters.map((filter, index) =>
        chip('filter', labels[index] as string, { filters: replaceFilter(filters, filter) }),
      )}
      {matchesNone && <span className="muted">No case matches.</span>}
      {(filters.length > 0 || search) && (
        <Button look="quiet" small onClick={apply({ filters: [], search: '' })}>
          Clear filters
        </Button>
      )}
    </div>
  );
}
