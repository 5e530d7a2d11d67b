import type { Incoming } from '#core/commands/incoming';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { Problem } from '#core/model/problem';
import { variantsOf } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { possibleKeys, proposeKey, type MatchKey } from '#core/raters/matching';
import type { Choices } from '#core/raters/merge';
import { planMerge, type MergeOptions, type MergePlan } from '#core/raters/merge-plan';
import { mergeIntoSheet, type MergedFile } from '#workbench/files/merge-file';
import { notify } from '#workbench/session/notices';
import { useMemo, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Checkbox, SelectField } from '../kit/fields';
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

export function MergePreview({ incoming, base, file, onClose }: MergePreviewProps): ReactNode {
  const workbench = useWorkbench();
  const { draft, rater } = workbench;
  const revision = useView((state) => state.revision);
  const [keys] = useState(() => possibleKeys(draft, incoming));
  const [choices, setChoices] = useState<Choices>({ all: 'mine' });
  const [options, setOptions] = useState<MergeOptions>(() => ({
    key: (base ? undefined : proposeKey(draft, incoming)) ?? [],
    base,
    me: rater,
    assumesOutputs: true,
  }));
  const plan = useMemo(() => {
    try {
      return planMerge(draft, incoming, options);
    } catch (error) {
      if (error instanceof Problem) return error;
      throw error;
    }
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the draft changes in place
  }, [draft, incoming, options, revision]);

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
  if (plan instanceof Problem) {
    return (
      <>
        {keyField}
        <p className="merge-warning" role="alert">
          {plan.message}
        </p>
      </>
    );
  }

  const { added, changed, conflicting, deleted, newColumns, matched, alignment } = plan;
  const unchanged = matched - changed.length - conflicting.length;
  const summary = summaryOf(plan);
  const isEmpty =
    added.length + deleted.length + newColumns.length + alignment.assignments.length === 0 &&
    unchanged === matched;
  const isNothingNew =
    isEmpty && !plan.holdouts && !plan.teams && plan.olderRatings + plan.refused.length === 0;
  const merge = (): void => {
    const hasChanged = mergeIntoSheet(workbench, file, options, plan, choices);
    onClose();
    if (!hasChanged)
      return notify({ text: 'Nothing changed: you kept your side of every conflict.' });
    const run = (): void => workbench.set({ dialog: { kind: 'agreement' } });
    workbench.offerUndo(`Merged: ${summary}.`, [{ label: 'Show agreement', run }]);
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
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={isEmpty} onClick={merge}>
          Merge
        </Button>
      </div>
    </>
  );
}
