import { changeGateRule, changeSetting } from '#core/commands/settings';
import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { limits } from '#core/model/limits';
import { defaultTimeoutMs } from '#core/services/services';
import { useState, type ReactNode } from 'react';
import { SelectField } from '../kit/fields';
import { caseCount, countUpTo, percentage, seconds } from '../kit/notations';
import { NumberField, type NumberFieldProps } from '../kit/NumberField';
import { useView, useWorkbench } from '../sheet/workbench-context';
import './gate.css';

interface SettingFieldProps extends NumberFieldProps {
  readonly change: (draft: Draft, value: number | undefined) => Edit;
  readonly onFault?: (isFaulty: boolean) => void;
}

/** It saves as it is typed in, as one undo step. */
function SettingField({ change, onFault, ...field }: SettingFieldProps): ReactNode {
  const workbench = useWorkbench();
  function type(number: number | undefined): void {
    const isFaulty = Number.isNaN(number);
    onFault?.(isFaulty);
    if (isFaulty) workbench.typing.cancel();
    else workbench.autosave((draft) => change(draft, number));
  }
  return <NumberField {...field} autosave={{ type, finish: () => workbench.typing.finish() }} />;
}

const rules = [
  {
    rule: 'minPassRate',
    label: 'Lowest pass rate, %',
    hint: 'A case passes if it fails no criterion.',
  },
  {
    rule: 'maxBroken',
    label: 'Most broken cases',
    hint: 'Those that passed before, and now don’t.',
  },
  {
    rule: 'maxDrop',
    label: 'Largest pass rate drop, %',
    hint: 'Of any criterion, since the baseline.',
  },
  {
    rule: 'maxScoreDrop',
    label: 'Largest mean score drop, %',
    hint: 'Of any criterion, since the baseline.',
  },
] as const;

const errorOptions = [
  { value: 'block', label: 'Blocks the gate' },
  { value: 'fail', label: 'Counts as a failure' },
] as const;

interface GateFieldsProps {
  /** Without one, the rules that need it are left out unless they are set. */
  readonly hasBaseline?: boolean;
  /** Told whether any field holds text that cannot be read. */
  readonly onMistyped?: (isMistyped: boolean) => void;
}

/** The dataset's gate. */
export function GateFields({ hasBaseline = true, onMistyped }: GateFieldsProps): ReactNode {
  const workbench = useWorkbench();
  const gate = useView(({ settings }) => settings.gate);
  // Once it is typed in, a field stays, so that neither emptying it nor its fault is hidden.
  const [faults, setFaults] = useState<Partial<Record<string, boolean>>>({});
  const shown = rules.filter(
    ({ rule }) =>
      hasBaseline || rule === 'minPassRate' || (gate?.[rule] ?? faults[rule]) !== undefined,
  );
  function noteFault(rule: string, isFaulty: boolean): void {
    const all = { ...faults, [rule]: isFaulty };
    setFaults(all);
    onMistyped?.(Object.values(all).includes(true));
  }
  return (
    <div className="gate-fields">
      {shown.map(({ rule, label, hint }) => (
        <SettingField
          key={rule}
          label={label}
          hint={hint}
          placeholder="Optional"
          notation={rule === 'maxBroken' ? caseCount : percentage}
          value={gate?.[rule]}
          change={(draft, limit) => changeGateRule(draft, rule, limit)}
          onFault={(isFaulty) => noteFault(rule, isFaulty)}
        />
      ))}
      <SelectField
        label="A case that cannot be graded"
        value={gate?.errors ?? 'block'}
        options={errorOptions}
        onChange={(errors) =>
          workbench.dispatch((draft) =>
            changeGateRule(draft, 'errors', errors === 'fail' ? errors : undefined),
          )
        }
      />
    </div>
  );
}

/** How the command runs the cases. */
export function RunFields(): ReactNode {
  const { repeat, timeoutSeconds } = useView((state) => state.settings);
  return (
    <div className="gate-fields">
      <SettingField
        label="Repeats"
        hint="A case must pass in each of them."
        placeholder="1"
        notation={countUpTo(limits.repeats)}
        value={repeat}
        change={(draft, times) => changeSetting(draft, 'repeat', times)}
      />
      <SettingField
        label="Time limit, seconds"
        hint="For each call and each command."
        placeholder={String(defaultTimeoutMs / 1000)}
        notation={seconds}
        value={timeoutSeconds}
        change={(draft, limit) => changeSetting(draft, 'timeoutSeconds', limit)}
      />
    </div>
  );
}
