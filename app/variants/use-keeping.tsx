import type { Case } from '#core/model/dataset';
import { questionsOf } from '#core/model/labels/questions';
import { limits } from '#core/model/limits';
import { variantsOf } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { judgedCount } from '#core/variants/adding';
import { keepIn } from '#workbench/runs/variant-actions';
import { unlessUnderWay } from '#workbench/session/jobs';
import type { Workbench } from '#workbench/session/workbench';
import { useState, type ReactNode } from 'react';
import { Checkbox } from '../kit/fields';
import { useWorkbench } from '../sheet/workbench-context';

interface Replacing {
  readonly workbench: Workbench;
  readonly cases: readonly Case[];
}

interface Keeping {
  /** Nothing, unless the outputs to be replaced have ratings or answers. */
  readonly offer: ReactNode;
  /** Keeps the outputs if that was chosen, and replaces none if they could not be kept. */
  readonly keepThen: (replace: () => Promise<void>) => Promise<void>;
}

export function useKeeping(replacing: readonly Replacing[]): Keeping {
  const { sheet, frozen } = useWorkbench();
  const [isChosen, setChosen] = useState(false);
  const counts = replacing.map(({ workbench, cases }) => judgedCount(workbench.draft, cases));
  const judged = frozen ? [] : replacing.filter((_, at) => counts[at]);
  const hasRoom = variantsOf(sheet.draft.settings).length + judged.length <= limits.variants;
  const total = counts.reduce((sum, count) => sum + count, 0);
  const isCompared = questionsOf(sheet.draft.settings).some(
    (question) =>
      question.kind === 'preference' &&
      judged.some(({ workbench }) => question.between.includes(workbench.variant)),
  );
  const offer = judged.length > 0 && (
    <div>
      <Checkbox
        label="Keep these outputs as a variant"
        checked={isChosen && hasRoom}
        disabled={!hasRoom}
        onChange={setChosen}
      />
      <p className="field-note">
        What people said of {counted(total, 'output')} goes stale where the text changes.{' '}
        {hasRoom
          ? 'Kept outputs stay beside the new ones, with their ratings and verdicts.'
          : `To keep them, delete a variant first: a dataset holds at most ${limits.variants}.`}
        {isCompared &&
          ' Choices between variants go stale even so. To keep those, run a copy of the variant instead.'}
      </p>
    </div>
  );
  async function keepThen(replace: () => Promise<void>): Promise<void> {
    if (!isChosen || !hasRoom) return replace();
    // As one activity, so that the sheet stays open between the steps if the user leaves it.
    await unlessUnderWay(sheet, [], async () => {
      for (const { workbench } of judged) if (!(await keepIn(workbench))) return;
      await replace();
    });
  }
  return { offer, keepThen };
}
