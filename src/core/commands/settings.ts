import type { Assignment, Edit, SettingField } from '#core/model/change';
import type { GateRules, Settings } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';

const labels: Record<SettingField, string> = {
  name: 'rename the dataset',
  description: 'edit the description',
  guidelines: 'edit the rating guidelines',
  outputSource: 'change the source of outputs',
  reportedSource: 'change the source of outputs',
  prompt: 'edit the prompt',
  request: 'edit the request',
  gate: 'change the gate',
  timeoutSeconds: 'change the timeout',
  repeat: 'change the repeats',
  models: 'choose a model',
  assistantModel: 'choose a model',
  failureModes: 'edit the failure modes',
  inputs: 'choose input columns',
  expectedColumn: 'choose the expected column',
  dimensions: 'choose coverage dimensions',
  mainVariant: 'change the main variant',
  merges: 'merge',
  rowLines: 'change the row height',
  outputWidth: 'resize a column',
};

export function changeSetting<Field extends SettingField>(
  draft: Draft,
  field: Field,
  after: Settings[Field],
): Edit {
  const before = draft.settings[field];
  const assignment = { to: 'setting', field, before, after } as Assignment;
  return { label: labels[field], assignments: before === after ? [] : [assignment] };
}

/** A gate with no rule left is no gate. */
export function changeGateRule<Rule extends keyof GateRules>(
  draft: Draft,
  rule: Rule,
  limit: GateRules[Rule],
): Edit {
  const { gate } = draft.settings;
  if (gate?.[rule] === limit) return changeSetting(draft, 'gate', gate);
  const rules = Object.entries<unknown>({ ...gate, [rule]: limit }).filter(
    ([, each]) => each !== undefined,
  );
  return changeSetting(draft, 'gate', rules.length > 0 ? Object.fromEntries(rules) : undefined);
}
