import type { AncestorChoice } from '#core/hand-over/closest';
import { isSent, type Candidate } from '#core/hand-over/hand-overs';
import type { ChangeGroup } from '#core/hand-over/incoming-changes';
import type { UpdateChoices } from '#core/hand-over/suite-update';
import type { Conflict, MergeSide } from '#core/merge/sides';
import { counted, formatCount } from '#core/model/wording';
import {
  previewUpdate,
  updateFromSuite,
  type UpdatePreview,
  type UpdateRequest,
} from '#workbench/files/update-from-suite';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { TextDiff } from '../evals/TextDiff';
import { Banner, Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Field } from '../kit/fields';
import { useTask, useTaskFor } from '../kit/use-task';
import { ConflictList } from '../links/ConflictList';
import { useWorkbench } from '../sheet/workbench-context';
import { AncestorField, ancestorLabel } from './AncestorField';
import './update.css';

const openUpTo = 10;

function hintFor({ candidates, chosen }: AncestorChoice): string {
  if (chosen === undefined)
    return 'With no earlier state to tell who changed what, nothing is deleted, and you choose wherever both have something and it differs.';
  return candidates.some((each) => each.ancestor === chosen && isSent(each))
    ? 'If this export was never committed, choose another state or none, or your own changes will be taken back.'
    : 'What the suite has changed since then comes in, and what you have changed stays.';
}

/**
 * The proposed export, if the update depends on it. No file tells a case that the repository deleted
 * from one that it was never given, so only the user can.
 */
function exportInDoubt({ ancestors, groups, conflictCount }: UpdatePreview): Candidate | undefined {
  if (groups.length === 0 && conflictCount === 0) return undefined;
  return ancestors.candidates.find((each) => each.ancestor === ancestors.chosen && isSent(each));
}

function summaryOf({ groups, conflictCount }: UpdatePreview): string {
  const parts = groups.map(({ heading, count }) =>
    heading.startsWith('Cases ')
      ? `${counted(count, 'case')} ${heading.slice('Cases '.length)}`
      : heading.toLowerCase(),
  );
  if (conflictCount > 0) parts.push(counted(conflictCount, 'conflict'));
  return parts.join(', ');
}

function Group({ heading, count, changes, isCut }: ChangeGroup): ReactNode {
  return (
    <details className="update-group" open={changes.length <= openUpTo}>
      <summary>
        {heading} <span className="muted">{formatCount(count)}</span>
      </summary>
      <ul aria-label={heading}>
        {changes.map(({ title, before = '', after = '' }, index) => (
          <li key={index}>
            <p className="truncate" dir="auto">
              {title}
            </p>
            {before !== after && (
              // A long text scrolls, which a keyboard must be able to do.
              <div className="text-diff" dir="auto" role="group" aria-label={title} tabIndex={0}>
                <TextDiff before={before} after={after} />
              </div>
            )}
          </li>
        ))}
      </ul>
      {isCut && <p className="muted">Only the first {changes.length} are listed.</p>}
    </details>
  );
}

export default function UpdateDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const [request, setRequest] = useState<UpdateRequest>();
  const [choices, setChoices] = useState<UpdateChoices>({});
  const [isRenewed, setRenewed] = useState(false);
  const reading = useTaskFor(request, (given, signal, report: (share: number) => void) =>
    previewUpdate(workbench, given, signal, report),
  );
  const updating = useTask(request);
  const { result } = reading;
  const doubted = result && !request?.ancestors ? exportInDoubt(result) : undefined;
  const preview = doubted ? undefined : result;

  function ask(next: UpdateRequest | undefined, isAgain = false): void {
    setRequest(next);
    setRenewed(isAgain);
    // A choice for all would also settle conflicts that the user has not seen.
    setChoices(isAgain ? { each: choices.each } : {});
  }
  function chooseFiles({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])].map((file) => ({
      name: file.webkitRelativePath || file.name,
      file,
    }));
    ask(files.length > 0 ? { datasetId: workbench.id, files } : undefined);
  }
  function choose(side: MergeSide, keys?: readonly string[]): void {
    const each = new Map(choices.each);
    for (const key of keys ?? []) each.set(key, side);
    setChoices(keys ? { ...choices, each } : { all: side });
  }
  const sideOf = ({ key }: Conflict): MergeSide | undefined =>
    choices.each?.get(key) ?? choices.all;
  const open =
    !preview || choices.all ? 0 : preview.conflictCount - preview.conflicts.filter(sideOf).length;

  function update(): void {
    if (!request || !preview) return;
    const { ancestors, revision } = preview;
    updating.start(async (signal) => {
      const chosen = { ...request, ancestors };
      const outcome = await updateFromSuite(workbench, chosen, { choices, revision }, signal);
      if (outcome === 'outdated') return ask(chosen, true);
      onClose();
      if (outcome === 'made')
        workbench.offerUndo(`Updated from the suite: ${summaryOf(preview) || 'nothing new'}.`);
    });
  }

  return (
    <Dialog
      title="Update from a suite"
      description="Bring in what has changed in the repository, and keep what you have changed here."
      width={820}
      onClose={onClose}
      // Enter in a field must not update, and a stray click must not lose the choices.
      onSubmit={() => undefined}
      holdsWork={!!choices.each?.size}
      footer={
        <>
          <span className="spacer" role="status" aria-label="Update summary">
            {preview && (summaryOf(preview) || 'Nothing new')}
            {open > 0 && `; ${formatCount(open)} to settle`}
          </span>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            look="primary"
            disabled={!preview || open > 0 || updating.isRunning}
            onClick={update}
          >
            Update
          </Button>
        </>
      }
    >
      <div className="update-sources">
        <Field label="Folder" hint="The one that holds the suite.">
          {(control) => (
            <input {...control} type="file" {...{ webkitdirectory: '' }} onChange={chooseFiles} />
          )}
        </Field>
        <Field label="Or files" hint="A zip, or the suite with the files that it names.">
          {(control) => <input {...control} type="file" multiple onChange={chooseFiles} />}
        </Field>
      </div>
      {reading.isRunning && <progress aria-label="Comparing" value={reading.progress} />}
      {updating.isRunning && <progress aria-label="Updating" />}
      <Failure label="Cannot update" message={reading.error ?? updating.error} />
      {request && result && doubted && (
        <Banner
          label="Earlier state"
          actions={
            <>
              <Button small onClick={() => ask({ ...request, ancestors: result.ancestors })}>
                Yes, it was committed
              </Button>
              <Button
                small
                data-advances
                onClick={() =>
                  ask({
                    ...request,
                    uncommitted: [...(request.uncommitted ?? []), doubted.ancestor],
                  })
                }
              >
                No
              </Button>
            </>
          }
        >
          {ancestorLabel(doubted)}. Was that zip committed? If so, whatever has gone from the suite
          since is deleted here too.
        </Banner>
      )}
      {request && preview && (
        <>
          {isRenewed && <p role="alert">The sheet changed meanwhile, so this is a new preview.</p>}
          <AncestorField
            ancestors={preview.ancestors}
            hint={hintFor(preview.ancestors)}
            onChange={(ancestors) => ask({ ...request, ancestors })}
          />
          {preview.notices.map((notice) => (
            <p key={notice} className="muted">
              {notice}
            </p>
          ))}
          {preview.conflictCount > 0 && (
            <ConflictList
              conflicts={preview.conflicts}
              count={preview.conflictCount}
              other="suite"
              chosen={sideOf}
              onChoose={choose}
            />
          )}
          {preview.groups.map((group) => (
            <Group key={group.heading} {...group} />
          ))}
          {preview.renamedCount > 0 && (
            <p className="muted">
              The suite has other ids for {counted(preview.renamedCount, 'case')}. The sheet takes
              them, so that the baseline knows each case. Evaluate those again.
            </p>
          )}
        </>
      )}
    </Dialog>
  );
}
