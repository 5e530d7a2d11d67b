import { columnsRead } from '#core/grading/column-references';
import { withInput } from '#core/grading/input-column';
import {
  cellOf,
  columnSourceOf,
  sourceColumnOf,
  type Case,
  type CaseId,
  type Column,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { counted } from '#core/model/wording';
import { promptVariables } from '#core/prompt/prompt';
import { requestVariables } from '#core/prompt/request';
import { beforeLastReply } from '#core/suite/case-identity';
import type { GradedSheet } from './figures';
import type { Run } from './model';

export type ComparedRun = GradedSheet & {
  readonly run: Pick<Run, 'number' | 'repeats' | 'otherRules'>;
};

export type Pair<Item> = readonly [baseline: Item, candidate: Item];

export function mapPair<Item, Result>(
  [baseline, candidate]: Pair<Item>,
  map: (item: Item, side: 0 | 1) => Result,
): Pair<Result> {
  return [map(baseline, 0), map(candidate, 1)];
}

interface ComparableCases {
  /** The columns that both runs have, apart from those that hold outputs or are fetched anew. */
  readonly inputs: readonly Column[];
  readonly ids: readonly CaseId[];
  /** The other cases, each with the reason. */
  readonly leftOut: ReadonlyMap<CaseId, string>;
  readonly notes: string[];
}

function columnsReadIn({ settings, columns, criteria }: Draft): Column[] {
  const { outputSource, prompt, request } = settings;
  if (outputSource?.kind === 'command') return [...columns];
  const names = [
    ...(prompt ? promptVariables(prompt) : []),
    ...(request ? requestVariables(request) : []),
    ...columns.flatMap(({ retrieval }) =>
      retrieval?.dynamic ? requestVariables(retrieval.request) : [],
    ),
    ...criteria.flatMap(({ config }) => columnsRead(withInput(config, columns))),
  ];
  return columns.filter(({ name }) => names.includes(name));
}

/** The cases that both runs put the same question to. A cell that nothing reads may differ. */
export function comparableCases(runs: Pair<ComparedRun>): ComparableCases {
  const [{ draft: before }, { draft: after }] = runs;
  const sources = mapPair(runs, ({ draft }) => sourceColumnOf(draft.settings));
  const stored = mapPair(runs, ({ draft }) =>
    draft.columns.filter(({ id, retrieval }) => !retrieval?.dynamic && !sources.includes(id)),
  );
  const inputs = stored[1].filter(({ id }) => stored[0].some((column) => column.id === id));
  const readIds = runs.flatMap(({ draft }) => columnsReadIn(draft).map(({ id }) => id));
  const read = inputs.filter(({ id }) => readIds.includes(id));
  const differs = (a: Case, b: Case, { id }: Column): boolean => {
    const [was, is] = [cellOf(a, id), cellOf(b, id)];
    const holdsOutputs = runs.some(({ draft }) => columnSourceOf(draft.settings)?.column === id);
    return was !== is && (!holdsOutputs || beforeLastReply(was) !== beforeLastReply(is));
  };
  const ids: CaseId[] = [];
  const leftOut = new Map<CaseId, string>();
  let changedSplit = 0;
  for (const id of new Set([...after.caseIds, ...before.caseIds])) {
    const [a, b] = [before.case(id), after.case(id)];
    const edited = a && b && read.find((column) => differs(a, b, column));
    if (!a || !b) leftOut.set(id, `only in run ${runs[a ? 0 : 1].run.number}`);
    else if (edited) leftOut.set(id, `“${titleOf(edited)}” was edited between the runs`);
    else {
      ids.push(id);
      if (!a.holdout !== !b.holdout) changedSplit++;
    }
  }
  const counts = new Map<string, number>();
  for (const why of leftOut.values()) counts.set(why, (counts.get(why) ?? 0) + 1);
  const notes = [...counts].map(([why, count]) => `${counted(count, 'case')} left out: ${why}.`);
  mapPair(runs, ({ run }, side) => {
    for (const { id, name } of stored[side]) {
      if (readIds.includes(id) && !inputs.some((column) => column.id === id))
        notes.push(`The column “${name}” is an input only in run ${run.number}.`);
    }
  });
  if (changedSplit > 0) {
    const cases = counted(changedSplit, 'case');
    notes.push(`${cases} changed split, and counted as in run ${runs[1].run.number}.`);
  }
  return { inputs, ids, leftOut, notes };
}
