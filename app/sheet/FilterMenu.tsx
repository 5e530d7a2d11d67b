import { ListFilter } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Popover } from '../kit/Popover';
import { useView, useWorkbench } from './workbench-context';

const FilterForm = lazy(() => import('./FilterForm'));

export function FilterMenu(): ReactNode {
  const workbench = useWorkbench();
  const subject = useView((state) => state.filtering);
  return (
    <Popover
      label="Filter"
      width={300}
      open={subject !== undefined}
      onOpenChange={(isOpen) =>
        workbench.set({ filtering: isOpen ? workbench.state.active.column : undefined })
      }
      trigger={
        <Button look="quiet" icon={ListFilter}>
          Filter
        </Button>
      }
    >
      <Suspense>{subject !== undefined && <FilterForm subject={subject} />}</Suspense>
    </Popover>
  );
}
