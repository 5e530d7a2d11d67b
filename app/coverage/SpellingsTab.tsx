import { mergeSpellings, type SpellingGroup, type SpellingMerge } from '#core/coverage/spellings';
import { inputsOf } from '#core/grading/inputs';
import { categoricalColumns } from '#core/model/categories';
import { holdsOutputs, type Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { counted, formatCount } from '#core/model/wording';
import { spellingsAnalysis } from '#workbench/editing/analyses';
import { Merge } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useWorkbench } from '../sheet/workbench-context';
import { AnalysisStatus } from './AnalysisStatus';
import { CasesButton } from './FilterButton';
import { useAnalysis, useSettled } from './use-analysis';

/** Not what the application made, nor a free-text input, whose odd spelling may be the test. */
function labelColumnsOf(draft: Draft): Column[] {
  const inputs = inputsOf(draft);
  const labels = categoricalColumns(draft.cases, inputs);
  return draft.columns.filter(
    (column) =>
      !holdsOutputs(draft.settings, column.id) &&
      !column.retrieval &&
      (!inputs.includes(column) || labels.includes(column)),
  );
}

/** Quoted, with the spaces and invisible characters that tell it apart written out. */
function spelledOut(value: string): string {
  return JSON.stringify(value).replace(
    /[^\S ]|\p{Cf}/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

export function SpellingsTab(): ReactNode {
  const workbench = useWorkbench();
  const columns = useSettled(labelColumnsOf);
  const state = useAnalysis(spellingsAnalysis(columns));
  const { result: groups = [], cases = [] } = state.found ?? {};
  const certain = groups.filter(({ isGuess }) => !isGuess);
  const [limit, setLimit] = useState(20);
  const columnOf = ({ place }: SpellingGroup): Column => columns[place] as Column;
  const mergeOf = (group: SpellingGroup, kept = 0): SpellingMerge => ({
    column: columnOf(group).id,
    values: group.spellings.map(({ value }) => value),
    into: group.spellings[kept]?.value ?? '',
  });
  const merge = (merges: SpellingMerge[]): void => {
    void workbench.perform(
      'Merging spellings',
      (draft) => mergeSpellings(draft, merges),
      (edit) => {
        const changed = edit?.assignments.filter(({ to }) => to === 'cell').length;
        if (changed) workbench.offerUndo(`Merged spellings in ${counted(changed, 'cell')}.`);
      },
    );
    focusSheet();
  };
  return (
    <>
      <div className="coverage-options row">
        <span className="muted">
          {state.found && groups.length === 0
            ? 'No values differ only in case or spacing, or by a typo.'
            : 'Values that differ only in case or spacing, or by a typo'}
        </span>
        {certain.length > 1 && !workbench.limitedTo && (
          <Button small onClick={() => merge(certain.map((group) => mergeOf(group)))}>
            Merge all into the first spelling
          </Button>
        )}
        <AnalysisStatus label="Comparing spellings" state={state} />
      </div>
      <div className="coverage-scroll">
        {groups.slice(0, limit).map((group) => (
          <div
            key={JSON.stringify([group.place, group.isGuess, group.spellings[0]?.value])}
            className="spellings row"
          >
            <span className="coverage-note truncate">{titleOf(columnOf(group))}</span>
            {group.isGuess && <span className="muted">Possible typo</span>}
            {group.spellings.map(({ value, positions }, index) => (
              <span key={value} className="spelling row">
                <CasesButton
                  className="coverage-line"
                  label={`${titleOf(columnOf(group))}: ${spelledOut(value)}`}
                  cases={cases}
                  positions={positions}
                >
                  <bdi>{spelledOut(value)}</bdi>{' '}
                  <span className="muted">{formatCount(positions.length)}</span>
                </CasesButton>
                <Button
                  look="quiet"
                  small
                  icon={Merge}
                  disabled={!!workbench.limitedTo}
                  aria-label={`Merge into this: ${spelledOut(value)}`}
                  onClick={() => merge([mergeOf(group, index)])}
                >
                  Merge into this
                </Button>
              </span>
            ))}
          </div>
        ))}
        {groups.length > limit && (
          <Button look="quiet" small onClick={() => setLimit(limit + 200)}>
            Show more of {counted(groups.length, 'value')}
          </Button>
        )}
      </div>
    </>
  );
}
