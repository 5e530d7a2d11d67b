import { titleOf } from '#core/model/names';
import { counted, listSome } from '#core/model/wording';
import type { Deletions, Items } from '#core/raters/deletions';
import type { HoldoutChoice, Holdouts } from '#core/raters/holdouts';
import type { MergeOptions, MergePlan, Whose } from '#core/raters/merge-plan';
import { raterNamed, ratersOf } from '#core/raters/naming';
import type { TeamChoice, Teams } from '#core/raters/teams';
import { useState, type ReactNode } from 'react';
import { SubmitButton } from '../kit/Button';
import { Checkbox, RadioGroup, TextField } from '../kit/fields';
import { useWorkbench } from '../sheet/workbench-context';

interface WhoseProps {
  readonly doubts: MergePlan['doubts'];
  readonly onAnswer: (answer: Whose) => void;
}

export function WhoseRatings({ doubts, onAnswer }: WhoseProps): ReactNode {
  const answer = doubts.whose;
  const { draft, viewer } = useWorkbench();
  const [isColleague, setIsColleague] = useState(typeof answer === 'object');
  const [name, setName] = useState(doubts.otherName ?? '');
  if (doubts.count === 0) return null;
  const confirm = (): void => {
    const others = [...ratersOf(draft.cases)].filter(([id]) => id !== viewer);
    onAnswer({ id: raterNamed(name, others), name: name.trim() });
  };
  return (
    <>
      <RadioGroup
        label={`The file has ${counted(doubts.count, 'rating')} given as you that this sheet does not hold. Who rated?`}
        value={isColleague ? 'colleague' : answer === 'me' ? 'me' : 'unsaid'}
        options={[
          { value: 'me', label: 'I did, earlier or in another browser' },
          { value: 'colleague', label: 'Someone else, who restored a backup as me' },
        ]}
        onChange={(who) => {
          setIsColleague(who === 'colleague');
          onAnswer(who === 'me' ? 'me' : 'unsaid');
        }}
      />
      {isColleague && (
        <TextField
          label="Their name"
          hint="Use the same name each time. A rating that equals yours may be a copy of it, and is not counted as theirs."
          value={name}
          onChange={(typed) => {
            setName(typed);
            onAnswer('unsaid');
          }}
        />
      )}
      {isColleague && answer === 'unsaid' && (
        <div className="merge-actions row">
          <SubmitButton disabled={!name.trim()} onClick={confirm}>
            Continue
          </SubmitButton>
        </div>
      )}
    </>
  );
}

interface DeletionsProps {
  readonly deletions: Deletions;
  readonly options: MergeOptions;
  readonly onChoose: (options: MergeOptions) => void;
}

function listed({ cases, columns }: Items): string {
  const named = columns.map((each) => `the column “${titleOf(each)}”`);
  return [...(cases.length > 0 ? [counted(cases.length, 'case')] : []), ...named].join(', ');
}

export function WhichDeletions({ deletions, options, onChoose }: DeletionsProps): ReactNode {
  const [mine, contested] = [listed(deletions.mine), listed(deletions.contested)];
  const { length } = deletions.lacking;
  return (
    <>
      {mine && <p>Left out, since you have deleted it: {mine}.</p>}
      {contested && (
        <Checkbox
          label={`Bring back what the file has edited of that: ${contested}`}
          checked={!!options.restoresContested}
          onChange={(restoresContested) => onChoose({ ...options, restoresContested })}
        />
      )}
      {length > 0 && (
        <Checkbox
          label={`Delete ${counted(length, 'case')} that the file no longer has. Leave this off if it is only a part`}
          checked={!!options.deletesLacking}
          onChange={(deletesLacking) => onChoose({ ...options, deletesLacking })}
        />
      )}
    </>
  );
}

const holdoutLabels: Record<HoldoutChoice, string> = {
  changes: 'Keep the changes of both',
  mine: 'Keep this sheet’s holdout',
  theirs: 'Take the file’s holdout',
  both: 'Hold out both',
};

interface HoldoutProps {
  readonly holdouts: Holdouts;
  readonly onChoose: (choice: HoldoutChoice) => void;
}

export function WhichHoldout({ holdouts: { sizes, chosen }, onChoose }: HoldoutProps): ReactNode {
  return (
    <RadioGroup
      label="The file holds out other cases than this sheet does"
      value={chosen}
      options={(Object.keys(holdoutLabels) as HoldoutChoice[]).flatMap((value) => {
        const size = sizes[value];
        return size === undefined
          ? []
          : { value, label: `${holdoutLabels[value]}: ${counted(size, 'case')}` };
      })}
      onChange={onChoose}
    />
  );
}

interface TeamProps {
  readonly teams: Teams;
  readonly onChoose: (choice: TeamChoice) => void;
}

export function WhichTeam({
  teams: { people, differing, chosen },
  onChoose,
}: TeamProps): ReactNode {
  const [mine, theirs] = [listSome(people.mine, 6), listSome(people.theirs, 6)];
  const isSplit = people.mine.length > 0;
  return (
    <RadioGroup
      label={`The file gives ${counted(differing, 'case')} to ${isSplit ? 'other people' : 'named people'}. Answers come in either way`}
      value={chosen}
      options={[
        {
          value: 'mine',
          label: isSplit ? `Keep this sheet’s split: ${mine}` : 'Leave this sheet unsplit',
        },
        { value: 'theirs', label: `Take the file’s split: ${theirs}` },
      ]}
      onChange={onChoose}
    />
  );
}
