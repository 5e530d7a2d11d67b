import { isQuestion, type Countable } from '#core/coverage/dimensions';
import { categoricalColumns } from '#core/model/categories';
import type { ColumnId } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { questionsOf } from '#core/model/labels/questions';
import { SlidersHorizontal } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Checkbox, SelectField } from '../kit/fields';
import { Popover } from '../kit/Popover';
import { useView, useWorkbench } from '../sheet/workbench-context';

interface PickerProps {
  readonly shown: readonly ColumnId[];
}

function Choices({ shown }: PickerProps): ReactNode {
  const workbench = useWorkbench();
  const { draft } = workbench;
  const columns = useView((state) => state.columns);
  const questions = useView(({ settings }) => questionsOf(settings));
  const all: Countable[] = [...columns, ...questions];
  const isChosen = useView((state) => state.settings.dimensions !== undefined);
  const categorical = useMemo(
    () => new Set(categoricalColumns(draft.cases, columns)),
    [draft, columns],
  );
  const choose = (ids: readonly ColumnId[] | undefined): void => {
    workbench.setSetting('dimensions', ids);
  };
  const axis = (label: string, place: number): ReactNode => {
    const present = shown[place] as ColumnId;
    return (
      <SelectField
        label={label}
        value={present}
        options={shown
          .flatMap((id) => all.filter((each) => each.id === id))
          .map((each) => ({ value: each.id, label: titleOf(each) }))}
        onChange={(next) =>
          choose(shown.map((id) => (id === next ? present : id === present ? next : id)))
        }
      />
    );
  };
  return (
    <>
      <div className="dimension-choices">
        {all.map((column) => (
          <div key={column.id} className="row">
            <Checkbox
              label={<span className="truncate">{titleOf(column)}</span>}
              checked={shown.includes(column.id)}
              onChange={(isOn) =>
                choose(isOn ? [...shown, column.id] : shown.filter((id) => id !== column.id))
              }
            />
            {(isQuestion(column) || categorical.has(column)) && (
              <span className="coverage-note">
                {isQuestion(column) ? 'question' : 'categorical'}
              </span>
            )}
          </div>
        ))}
      </div>
      {shown.length > 1 && (
        <div className="row">
          {axis('Map rows', 0)}
          {axis('Map columns', 1)}
        </div>
      )}
      <Button small disabled={!isChosen} onClick={() => choose(undefined)}>
        Use the proposed columns
      </Button>
    </>
  );
}

export function DimensionPicker({ shown }: PickerProps): ReactNode {
  if (useWorkbench().limitedTo) return null;
  const trigger = (
    <Button look="quiet" small icon={SlidersHorizontal}>
      Dimensions
    </Button>
  );
  return (
    <Popover label="Dimensions" trigger={trigger} width={290}>
      <Choices shown={shown} />
    </Popover>
  );
}
