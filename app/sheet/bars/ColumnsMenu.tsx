import { setColumnsHidden } from '#core/commands/columns';
import { setHidden } from '#core/commands/layout';
import { joinEdits } from '#core/model/change';
import { titleOf } from '#core/model/names';
import { questionsOf } from '#core/model/labels/questions';
import { hasVariants, variantsOf } from '#core/model/variants';
import { shownVariants } from '#core/view/sheet-columns';
import { Columns3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Checkbox } from '../../kit/fields';
import { Popover } from '../../kit/Popover';
import { useView, useWorkbench } from '../workbench-context';

export function ColumnsMenu(): ReactNode {
  const workbench = useWorkbench();
  const columns = useView((state) => state.columns);
  const settings = useView((state) => state.settings);
  const variants = hasVariants(settings) ? variantsOf(settings) : [];
  const questions = questionsOf(settings);
  const shown = [...shownVariants(settings), ...questions.filter(({ hidden }) => !hidden)];
  const others = [...variants, ...questions];
  const hidden = columns.filter((column) => column.hidden);
  const count = hidden.length + others.filter((each) => !shown.includes(each)).length;
  const showAll = (): unknown =>
    workbench.dispatch((draft) => {
      const data = setColumnsHidden(hidden, false);
      const rest = setHidden(draft, others, false);
      return joinEdits((hidden.length === count ? data : rest).label, [data, rest]);
    });
  return (
    <Popover
      label="Columns"
      trigger={
        <Button look="quiet" icon={Columns3}>
          Columns
          {count > 0 && (
            <span className="muted" aria-hidden>
              {count} hidden
            </span>
          )}
        </Button>
      }
    >
      {columns.map((column) => (
        <Checkbox
          key={column.id}
          label={<span className="truncate">{titleOf(column)}</span>}
          checked={!column.hidden}
          onChange={(isShown) => workbench.dispatch(() => setColumnsHidden([column], !isShown))}
        />
      ))}
      {others.map((each) => (
        <Checkbox
          key={each.id}
          label={
            <span className="truncate">
              <span className="muted">{'kind' in each ? 'Question' : 'Variant'}</span> {each.name}
            </span>
          }
          checked={shown.includes(each)}
          onChange={(isShown) => workbench.dispatch((draft) => setHidden(draft, [each], !isShown))}
        />
      ))}
      <Button small disabled={count === 0} onClick={showAll}>
        Show all
      </Button>
    </Popover>
  );
}
