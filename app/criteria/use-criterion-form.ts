import {
  defaultExpectedColumn,
  freeCriterionName,
  objectionToCriterionName,
} from '#core/commands/criteria';
import { type CriterionConfig, criterionSchema, type CriterionType } from '#core/grading/criterion';
import { descriptorOf, typeLabel } from '#core/grading/descriptors';
import { conversationColumn, withInputSettled } from '#core/grading/input-column';
import type { Objection } from '#core/grading/objection';
import { rivalOf } from '#core/grading/rival';
import type { CriterionId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { hasVariants, variantsOf } from '#core/model/variants';
import { checkCriterion } from '#workbench/editing/check-criterion';
import { useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import { useFollowingForm } from '../kit/use-following-form';
import { useView } from '../sheet/workbench-context';
import {
  expectedText,
  expectedValue,
  type Form,
  type FormValues,
  takesList,
  withChanges,
} from './form';
import { typeForms } from './type-forms';

/** The lines that were typed stay as they are, and mean what the new type's hint says. */
function retyped(before: FormValues, after: FormValues): FormValues {
  const { value } = after.expected ?? {};
  if (value === undefined || takesList(before) === takesList(after)) return after;
  const text = expectedText(value, takesList(before));
  return {
    ...after,
    expected: { ...after.expected, value: expectedValue(text, takesList(after)) },
  };
}

/** The main variant is the one that the gate judges, so it is the last to be proposed. */
function likelyRival({ settings, main }: Draft): string | undefined {
  return variantsOf(settings).find(({ id }) => id !== main.variant)?.name;
}

/** What the types have in common carries over. */
function valuesFor(draft: Draft, type: CriterionType, earlier?: FormValues): FormValues {
  const {
    name = '',
    extract,
    negate,
    onlyIf,
    minPassRate,
    minMeanScore,
    expected,
  } = earlier ?? ({} as Partial<FormValues>);
  const { initial } = typeForms[type];
  const column = defaultExpectedColumn(draft)?.name;
  const byDefault = column === undefined ? { value: '' } : { column };
  return withChanges<FormValues>(
    { type, name, extract, negate, onlyIf, minPassRate, minMeanScore },
    {
      ...initial,
      ...(type === 'pairwise' && { against: likelyRival(draft) }),
      expected: descriptorOf({ type }).expects ? (expected ?? byDefault) : undefined,
    },
  );
}

function objectionToAgainst({ settings }: Draft, values: FormValues): string | undefined {
  if (values.type !== 'pairwise') return undefined;
  if (!hasVariants(settings)) return 'There is only one variant. Add a second to compare it with.';
  const isGone = !!values.against && !rivalOf(values as unknown as CriterionConfig, settings);
  return isGone ? 'This variant no longer exists. Choose another.' : undefined;
}

interface CriterionForm extends Form {
  /** Set while the values are valid. */
  readonly config?: CriterionConfig;
  /** Used if the name is left empty. */
  readonly defaultName: string;
  /** What saving would undo of a change made elsewhere. */
  readonly warning?: string;
  readonly changeType: (type: CriterionType) => void;
  /** The configuration to save. If there is none, the fields that were left empty say so too. */
  readonly submit: () => Promise<CriterionConfig | undefined>;
}

/** A new criterion that is given a variant to be `against` starts as a pairwise one. */
export function useCriterionForm(
  draft: Draft,
  id: CriterionId | undefined,
  against?: string,
): CriterionForm {
  const [values, setValues, warning] = useFollowingForm<FormValues>(
    useView(({ criteria }) => criteria.find((each) => each.id === id)?.config),
    () => (against ? { ...valuesFor(draft, 'pairwise'), against } : valuesFor(draft, 'equals')),
    'type',
  );
  // Looking at another type must not cost the code or schema that was typed.
  const [setAside, setSetAside] = useState<Partial<Record<CriterionType, FormValues>>>({});
  const [isSubmitted, setSubmitted] = useState(false);
  const [refusal, setRefusal] = useState<Objection & { of: FormValues }>();
  const defaultName = freeCriterionName(draft, typeLabel(values.type), id);
  const name = values.name.trim() || defaultName;
  const parsed = useMemo(() => criterionSchema.safeParse({ ...values, name }), [values, name]);
  const config = useMemo(
    () => parsed.data && withInputSettled(parsed.data, draft, conversationColumn(draft)),
    [parsed, draft],
  );
  const nameError = objectionToCriterionName(draft, name, id);
  const rivalError = objectionToAgainst(draft, values);

  function errorAt(path: string): string | undefined {
    if (path === 'name') return nameError;
    if (path === 'against' && rivalError) return rivalError;
    if (refusal?.of === values && refusal.path === path) return refusal.message;
    const issue = parsed.error?.issues.find((each) =>
      `${each.path.join('.')}.`.startsWith(`${path}.`),
    );
    const value = issue?.path.reduce<unknown>(
      (parent, key) => (parent as Record<PropertyKey, unknown> | undefined)?.[key],
      values,
    );
    const isEmpty = value === undefined || value === '';
    return isEmpty && !isSubmitted ? undefined : issue?.message;
  }

  return {
    values,
    config,
    defaultName,
    warning,
    errorAt,
    change: (changes) => setValues((current) => withChanges(current, changes)),
    changeType(type) {
      setSetAside({ ...setAside, [values.type]: values });
      const { name, extract, negate, onlyIf, expected } = values;
      const fresh = valuesFor(draft, type, values);
      const carried = {
        name,
        extract,
        negate,
        onlyIf,
        ...(expected && { expected: fresh.expected }),
      };
      setValues(retyped(values, withChanges(setAside[type] ?? fresh, carried)));
      setSubmitted(false);
    },
    async submit() {
      const objection = config && (await checkCriterion(config));
      // At once, so that the caller finds the field that is marked.
      flushSync(() => {
        setSubmitted(true);
        setRefusal(objection && { ...objection, of: values });
      });
      return nameError || rivalError || objection ? undefined : config;
    },
  };
}
