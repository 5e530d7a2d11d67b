import type { Column, ColumnId } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Checkbox } from '../kit/fields';
import { Popover } from '../kit/Popover';
import { useView, useWorkbench } from '../sheet/workbench-context';

export function InputPicker({ inputs }: { readonly inputs: readonly Column[] }): ReactNode {
  const workbench = useWorkbench();
  const columns = useView((state) => state.columns);
  const isChosen = useView((state) => state.settings.inputs !== undefined);
  const ids = inputs.map(({ id }) => id);
  const choose = (chosen: readonly ColumnId[] | undefined): void => {
    workbench.setSetting('inputs', chosen);
  };
  const trigger = (
    <Button look="quiet" small icon={SlidersHorizontal} disabled={!!workbench.limitedTo}>
      <span className="truncate">Input: {inputs.map(titleOf).join(', ')}</span>
    </Button>
  );
  return (
    <Popover label="Input columns" trigger={trigger} width={260}>
      <div className="dimension-choices">
        {columns.map((column) => (
          <Checkbox
            key={column.id}
            label={<span className="truncate">{titleOf(column)}</span>}
            checked={ids.includes(column.id)}
            disabled={ids.length === 1 && ids[0] === column.id}
            onChange={(isOn) =>
              choose(isOn ? [...ids, column.id] : ids.filter((other) => other !== column.id))
            }
          />
        ))}
      </div>
      <Button small disabled={!isChosen} onClick={() => choose(undefined)}>
        Use the proposed columns
      </Button>
    </Popover>
  );
}
