import { typeLabel } from '#core/grading/descriptors';
import { variantsOf } from '#core/model/variants';
import { evaluate } from '#workbench/runs/evaluate';
import { ChevronDown, ListChecks, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Menu, MenuItem, MenuSeparator } from '../kit/Menu';
import { useView, useWorkbench } from '../sheet/workbench-context';
import './evaluate-button.css';

export function EvaluateButton(): ReactNode {
  const workbench = useWorkbench();
  const criteria = useView((state) => state.criteria);
  const all = useView(({ settings }) => variantsOf(settings));
  const variants = all.map(({ id }) => id);
  const evaluateAll = (): void => {
    workbench.set({ evaluatePresses: (workbench.state.evaluatePresses ?? 0) + 1 });
    void evaluate(workbench, { variants });
  };
  return (
    <div className="evaluate-button">
      <Button
        look="primary"
        icon={ListChecks}
        title={all.length > 1 ? 'Grades every variant' : undefined}
        onClick={evaluateAll}
      >
        Evaluate
      </Button>
      <Menu
        align="end"
        trigger={<Button look="primary" icon={ChevronDown} aria-label="Run one criterion" />}
      >
        {criteria.map(({ id, config }) => (
          <MenuItem
            key={id}
            hint={typeLabel(config.type)}
            onSelect={() => void evaluate(workbench, { variants, criterionIds: [id] })}
          >
            {config.name}
          </MenuItem>
        ))}
        {all.length > 1 &&
          all.map(({ id, name }) => (
            <MenuItem key={id} hint="Variant" onSelect={() => void evaluate(workbench.of(id))}>
              Only “{name}”
            </MenuItem>
          ))}
        {criteria.length > 0 && <MenuSeparator />}
        <MenuItem icon={Plus} onSelect={() => workbench.set({ dialog: { kind: 'criterion' } })}>
          New criterion
        </MenuItem>
      </Menu>
    </div>
  );
}
