import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { describeFilter } from './filter-labels';
import { useView, useWorkbench } from './workbench-context';

export function FilterChips(): ReactNode {
  const workbench = useWorkbench();
  const { filters } = useView((state) => state.query);
  useView((state) => state.columns);
  if (filters.length === 0) return null;
  const keep = (kept: typeof filters): void => {
    workbench.setQuery({ filters: kept });
    focusSheet();
  };
  return (
    <div className="filter-chips row" role="group" aria-label="Active filters">
      {filters.map((filter, index) => {
        const text = describeFilter(filter, workbench.draft);
        return (
          <Button
            key={index}
            small
            className="chip"
            aria-label={`Remove filter ${text}`}
            onClick={() => keep(filters.filter((other) => other !== filter))}
          >
            <span className="truncate">{text}</span>
            <X />
          </Button>
        );
      })}
      <Button look="quiet" small onClick={() => keep([])}>
        Clear filters
      </Button>
    </div>
  );
}
