import { CaseCounts } from '#core/model/case-counts';
import { hasData } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isAssignedTo, personKey } from '#core/model/labels/people';
import { workOn, type Labeller } from './work';

export interface Total {
  readonly done: number;
  readonly all: number;
}

/** The sums of a `TeamProgress`. They are always on show, so an edit must not cost a recount. */
export interface TeamTotals {
  /** A case is done once anybody has done it. */
  readonly cases: Total;
  /** A case counts once for each of its people. */
  readonly dealt: Total;
  readonly undealt: number;
  /** With the name as the first of their cases spells it. */
  readonly mine: (Total & { readonly name: string }) | undefined;
}

type Label = 'undealt' | `${'cases' | 'dealt' | 'mine'} ${'done' | 'left'}`;

/** Gives a count that is cheap to repeat, for as long as the settings stay the same. */
export function totalling(
  sheet: { readonly draft: Draft },
  me: Labeller,
): () => Generator<undefined, TeamTotals> {
  const myKey = personKey(me.name ?? '');
  const counts = new CaseCounts<Label>((testCase) => {
    const work = workOn(sheet.draft.of(), testCase, me);
    const labels: Label[] = [];
    const isBlank = !hasData(testCase);
    if ([...work.values()].some(({ isDone }) => isDone)) labels.push('cases done');
    else if (!isBlank) labels.push('cases left');
    if (!testCase.assignedTo) return isBlank ? labels : [...labels, 'undealt'];
    for (const key of new Set(testCase.assignedTo.map(personKey))) {
      const state = work.get(key)?.isDone ? 'done' : 'left';
      labels.push(`dealt ${state}`);
      if (key === myKey) labels.push(`mine ${state}`);
    }
    return labels;
  });
  const total = (of: 'cases' | 'dealt' | 'mine'): Total => {
    const done = counts.of(`${of} done`);
    return { done, all: done + counts.of(`${of} left`) };
  };
  return function* () {
    const { cases } = sheet.draft.of();
    yield* counts.counting(cases);
    const first = total('mine').all > 0 && cases.find((each) => isAssignedTo(each, me.name ?? ''));
    const name = first ? first.assignedTo?.find((each) => personKey(each) === myKey) : undefined;
    return {
      cases: total('cases'),
      dealt: total('dealt'),
      undealt: counts.of('undealt'),
      mine: name === undefined ? undefined : { ...total('mine'), name },
    };
  };
}
