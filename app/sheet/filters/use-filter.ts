import { replaceFilter, variantFiltered, type Filter } from '#core/view/filters';
import { useView, useWorkbench } from '../workbench-context';

/** A filter, less its values. */
export interface FilterSubject {
  readonly by: Filter['by'];
  readonly column?: string;
  readonly criterion?: string;
  readonly question?: string;
  readonly of?: string;
}

/** Where each variant has the subject, it is the workbench's own. */
export function useFilter(wanted: FilterSubject): [Filter | undefined, (fields?: object) => void] {
  const workbench = useWorkbench();
  const isWanted = (filter: Filter): boolean =>
    (['by', 'column', 'criterion', 'question', 'of'] as const).every(
      (field) => (filter as FilterSubject)[field] === wanted[field],
    ) &&
    (variantFiltered(filter, workbench.draft.settings) ?? workbench.variant) === workbench.variant;
  const current = useView((state) => state.query).filters.find(isWanted);
  const set = (fields?: object): void => {
    const { filters } = workbench.state.query;
    const next = fields && ({ ...wanted, ...fields } as Filter);
    workbench.setQuery({ filters: replaceFilter(filters, filters.find(isWanted), next) });
  };
  return [current, set];
}
