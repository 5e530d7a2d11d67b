import type { Incoming } from '#core/commands/incoming/incoming';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { variantsOf } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { possibleKeys, proposeKey, type MatchKey } from '#core/raters/matching';
import type { Choices } from '#core/raters/merge';
import { planMerge, type MergeOptions, type MergePlan } from '#core/raters/merge-plan';
import { mergeIntoSheet, type MergedFile, type Planned } from '#workbench/files/merge-file';
import { useMemo, useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Checkbox, SelectField } from '../kit/fields';
import { useSteps } from '../kit/use-steps';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { MergeLists } from './MergeLists';
import { WhichDeletions, WhichHoldout, WhichTeam, WhoseRatings } from './MergeQuestions';

interface MergePreviewProps {
  readonly incoming: Incoming;
  readonly base?: Draft;
  readonly file: MergedFile;
  readonly onClose: () => void;
}

function keyLabel([name = 'case_id', ...more]: MatchKey): string {
  return more.length > 0 ? 'All shared columns together' : name;
}

function firstFew(items: readonly string[]): string {
  return items.slice(0, 5).join(', ') + (items.length > 5 ? '…' : '');
}

function warningsFor(
  { empty, repeated, matched, added, refused }: MergePlan,
  draft: Draft,
): string[] {
  const repeats = repeated
    .slice(0, 6)
    .map(({ number, key }) => `${number} (“${key.slice(0, 30)}”)`);
  return [
    matched === 0 &&
      added.length > 0 &&
      draft.caseCount > 0 &&
      'No case matches by this key, so all would be added as new. People who each imported a file have different case ids: match by a column.',
    empty.length > 0 &&
      `Left out for an empty key: ${counted(empty.length, 'case')} of the file, at ${firstFew(empty.slice(0, 6).map(String))}.`,
    repeated.length > 0 &&
      `Left out for a key that repeats in the file or the sheet: ${counted(repeated.length, 'case')} of the file, at ${firstFew(repeats)}.`,
    refused.length > 0 &&
      `Left out for not fitting this sheet’s question: ${counted(refused.length, 'answer')}. ${refused
        .slice(0, 3)
        .map(({ number, cause }) => `In case ${formatCount(number)} of the file, ${cause}.`)
        .join(' ')} To take them, edit the question and merge again.`,
  ].filter((warning) => warning !== false);
}

/** Two people's answers never conflict, as both are kept, so a disagreement is counted apart. */
function summaryOf({ added, changed, conflicting, deleted, matched, disputed }: MergePlan): string {
  const counts = [
    `${formatCount(added.length)} added`,
    `${formatCount(changed.length)} changed`,
    deleted.length > 0 && `${formatCount(deleted.length)} deleted`,
    (conflicting.length > 0 || disputed === 0) && `${formatCount(conflicting.length)} conflicting`,
    `${formatCount(matched - changed.length - conflicting.length)} unchanged`,
  ];
  const disputes = disputed > 0 ? `; raters disagree on ${counted(disputed, 'case')}` : '';
  return counts.filter(Boolean).join(', ') + disputes;
}

/** The latest plan, which stays on show while the next is made. */
function usePlan(
  incoming: Incoming,
  options: MergeOptions,
): { planned?: Planned; error?: string; progress?: number } {
  const workbench = useWorkbench();
  const latest = useView((state) => state.draftRevision);
  const [wanted, setWanted] = useState(latest);
  const [planned, setPlanned] = useState<Planned>();
  const input = useMemo(() => ({ incoming, options, wanted }), [incoming, options, wanted]);
  const { result, error, progress } = useSteps(input, function* () {
    const revision = workbench.state.draftRevision;
    return {
      plan: yield* planMerge(workbench.draft, incoming, options),
      incoming,
      options,
      revision,
    };
  });
  if (result && result !== planned) setPlanned(result);
  // One that is under way ends first, or a team that never pauses would never see a plan.
  if ((result ?? error) && wanted !== latest) setWanted(latest);
  return { planned: result ?? planned, error, progress };
}

export function MergePreview(props: MergePreviewProps): ReactNode {
  const { draft } = useWorkbench();
  const { incoming, base } = props;
  const { result: key, error } = useSteps(incoming, function* () {
    return (base ? undefined : yield* proposeKey(draft, incoming)) ?? [];
  });
  if (key) return <PreviewByKey {...props} proposed={key} />;
  return error ? (
    <Failure label="Cannot merge" message={error} />
  ) : (
    <progress aria-label="Comparing" />
  );
}

function PreviewByKey({
  incoming,
  base,
  file,
  proposed,
  onClose,
}: MergePreviewProps & { readonly proposed: MatchKey }): ReactNode {
  const workbench = useWorkbench();
  const { draft, rater } = workbench;
  const [keys] = useState(() => possibleKeys(draft, incoming));
  const [choices, setChoices] = useState<Choices>({ all: 'mine' });
  const [options, setOptions] = useState<MergeOptions>({
    key: proposed,
    base,
    me: rater,
    assumesOutputs: true,
  });
  const { planned, error, progress } = usePlan(incoming, options);

  if (keys.length === 0) {
    return (
      <p className="merge-warning" role="alert">
        The file has no case_id and none of this sheet’s columns, so its cases cannot be matched.
        Give a column the same name in both.
      </p>
    );
  }
  const keyField = (
    <SelectField
      label="Match cases by"
      value={options.key.join()}
      options={keys.map((key) => ({ value: key.join(), label: keyLabel(key) }))}
      hint={
        base && options.key.length > 0 ? 'The earlier state counts only with case_id.' : undefined
      }
      onChange={(names) => setOptions({ ...options, key: names ? names.split(',') : [] })}
    />
  );
  const comparing = planned?.options !== options && (
    <progress aria-label="Comparing" value={progress} />
  );
  if (error !== undefined || !planned) {
    return (
      <>
        {keyField}
        {error ? (
          <p className="merge-warning" role="alert">
            {error}
          </p>
        ) : (
          comparing
        )}
      </>
    );
  }

  const { plan } = planned;
  const { added, changed, conflicting, deleted, newColumns, matched, alignment } = plan;
  const unchanged = matched - changed.length - conflicting.length;
  const summary = summaryOf(plan);
  const isEmpty =
    added.length + deleted.length + newColumns.length + alignment.assignments.length === 0 &&
    unchanged === matched;
  const isNothingNew =
    isEmpty && !plan.holdouts && !plan.teams && plan.olderRatings + plan.refused.length === 0;
  const merge = (): void => {
    onClose();
    mergeIntoSheet(workbench, file, planned, choices, (merged) => {
      if (!merged)
        return workbench.notify({
          text: 'Nothing changed: the sheet already has all that you chose.',
        });
      const run = (): void => workbench.set({ dialog: { kind: 'agreement' } });
      workbench.offerUndo(`Merged: ${summaryOf(merged)}.`, [{ label: 'Show agreement', run }]);
    });
  };
  const whoseField = (
    <WhoseRatings doubts={plan.doubts} onAnswer={(whose) => setOptions({ ...options, whose })} />
  );
  const intoField = plan.into && (
    <SelectField
      label="The file’s outputs and ratings are of"
      value={plan.into}
      options={variantsOf(draft.settings).map(({ id, name }) => ({ value: id, label: name }))}
      onChange={(into) => setOptions({ ...options, into })}
    />
  );
  if (plan.doubts.whose === 'unsaid') {
    return (
      <>
        {keyField}
        {intoField}
        {whoseField}
        {comparing}
      </>
    );
  }
  return (
    <>
      {keyField}
      {intoField}
      {whoseField}
      {[...incoming.notices, ...warningsFor(plan, draft)].map((warning) => (
        <p key={warning} className="merge-warning">
          {warning}
        </p>
      ))}
      {plan.ratedWithoutOutput > 0 && (
        <Checkbox
          label={`The file has no output for ${counted(plan.ratedWithoutOutput, 'rated case')}: those ratings are of the outputs in this sheet`}
          checked={!!options.assumesOutputs}
          onChange={(assumesOutputs) => setOptions({ ...options, assumesOutputs })}
        />
      )}
      {plan.olderRatings > 0 && (
        <Checkbox
          label={`Also take ${counted(plan.olderRatings, 'older rating')}, which the same person has changed since`}
          checked={!!options.takesOlder}
          onChange={(takesOlder) => setOptions({ ...options, takesOlder })}
        />
      )}
      {plan.deletions && (
        <WhichDeletions deletions={plan.deletions} options={options} onChoose={setOptions} />
      )}
      {plan.holdouts && (
        <WhichHoldout
          holdouts={plan.holdouts}
          onChoose={(holdout) => setOptions({ ...options, holdout })}
        />
      )}
      {plan.teams && (
        <WhichTeam teams={plan.teams} onChoose={(team) => setOptions({ ...options, team })} />
      )}
      {newColumns.length > 0 && <p>New columns: {newColumns.map(titleOf).join(', ')}</p>}
      {alignment.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      <MergeLists plan={plan} choices={choices} onChoose={setChoices} />
      <div className="merge-actions row">
        <span className="spacer" role="status" aria-label="Merge summary">
          {isNothingNew ? `Nothing new: ${counted(matched, 'case')} matched` : summary}
        </span>
        {comparing}
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={isEmpty || !!comparing} onClick={merge}>
          Merge
        </Button>
      </div>
    </>
  );
}
