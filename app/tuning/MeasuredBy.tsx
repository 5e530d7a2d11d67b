import type { Criterion, PassRule } from '#core/model/dataset';
import { optionsOf, ratingQuestion } from '#core/model/labels/questions';
import { measureBy } from '#core/tuning/commands';
import {
  measuringQuestions,
  proposedRule,
  standardOf,
  type Standard,
} from '#core/tuning/pass-rule';
import type { ReactNode } from 'react';
import { Checkbox, SelectField } from '../kit/fields';
import { useView, useWorkbench } from '../sheet/workbench-context';

interface RuleProps extends Standard {
  readonly onChange: (rule: PassRule) => void;
}

function ScaleRule({ question, rule, onChange }: RuleProps): ReactNode {
  const points = optionsOf(question);
  return (
    <SelectField
      label="Should pass at"
      value={rule.atLeast === undefined ? `atMost ${rule.atMost}` : `atLeast ${rule.atLeast}`}
      options={[
        ...points.slice(1).map((at) => ({ value: `atLeast ${at}`, label: `${at} or more` })),
        ...points.slice(0, -1).map((at) => ({ value: `atMost ${at}`, label: `${at} or less` })),
      ]}
      onChange={(value) => {
        const [bound = '', at] = value.split(' ');
        onChange({ question: question.id, [bound]: Number(at) });
      }}
    />
  );
}

function OptionsRule({ question, rule, onChange }: RuleProps): ReactNode {
  const options = optionsOf(question).map(String);
  const list = rule.noneOf ? 'noneOf' : 'anyOf';
  const named = options.filter((each) => rule[list]?.includes(each));
  const toggle = (option: string): void => {
    const next = options.filter((each) => named.includes(each) !== (each === option));
    onChange({ question: question.id, [list]: next });
  };
  return (
    <>
      {(question.kind === 'tags' || rule.noneOf) && (
        <SelectField
          label="Should pass with"
          value={list}
          options={[
            { value: 'noneOf', label: 'None of these' },
            { value: 'anyOf', label: 'Any of these' },
          ]}
          onChange={(chosen) => onChange({ question: question.id, [chosen]: named })}
        />
      )}
      <div className="row wrapping tuning-options" role="group" aria-label="Answers that decide">
        {options.map((option) => (
          <Checkbox
            key={option}
            label={question.kind === 'choice' && !rule.noneOf ? `${option} passes` : option}
            checked={named.includes(option)}
            onChange={() => toggle(option)}
          />
        ))}
      </div>
    </>
  );
}

/** Absent until the dataset has a question that could stand in for good and bad. */
export function MeasuredBy({ criterion }: { readonly criterion: Criterion }): ReactNode {
  const workbench = useWorkbench();
  const settings = useView((state) => state.settings);
  const questions = measuringQuestions(settings);
  if (questions.length === 0) return null;
  const standard = standardOf(criterion, settings);
  const change = (rule?: PassRule): void =>
    void workbench.dispatch((draft) => measureBy(draft, criterion.id, rule));
  const Rule = standard.question.kind === 'scale' ? ScaleRule : OptionsRule;
  return (
    <fieldset className="row wrapping" disabled={!!workbench.frozen}>
      <SelectField
        label="Measured against"
        value={standard.question.id}
        options={[ratingQuestion, ...questions].map(({ id, name }) => ({ value: id, label: name }))}
        onChange={(id) => {
          const question = questions.find((each) => each.id === id);
          change(question && proposedRule(question));
        }}
      />
      {standard.question !== ratingQuestion && <Rule {...standard} onChange={change} />}
    </fieldset>
  );
}
