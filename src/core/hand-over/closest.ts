import { isSameText } from '#core/commands/incoming/incoming';
import { matchColumns } from '#core/commands/incoming/match-columns';
import { sharedContent } from '#core/merge/shared';
import { sharedSetup } from '#core/merge/shared-setup';
import { answerSetsOf } from '#core/model/labels/answer-sets';
import {
  cellOf,
  columnSourceOf,
  type Case,
  type CaseTable,
  type DatasetContent,
  type Setup,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { extendFingerprint, fingerprint, withSortedKeys } from '#core/model/fingerprint';
import { questionsOf } from '#core/model/labels/questions';
import { settingsIn, variantsOf } from '#core/model/variants';
import { isSent, type Candidate, type HandOverKind } from './hand-overs';

/** How far a file is from an ancestor. */
export interface Distance {
  readonly sharedCases: number;
  /** The cases, cells, marks and parts of the setup that the file has and the ancestor has not. */
  readonly differing: number;
  /** The ancestor's cases that the file lacks. */
  readonly lacking: number;
  /** It cannot descend from the ancestor, as when it has a case from before an edit. */
  readonly isEarlier: boolean;
}

const jsonOf = (value: unknown): string => JSON.stringify(value ?? null, withSortedKeys);

/** By name, as a file has them: its ids are made anew at each reading. */
function partsOf(setup: Setup): Map<string, string> {
  const { settings, columns, criteria } = sharedSetup(setup);
  const { description, guidelines, gate, timeoutSeconds, repeat } = settings;
  const sources = variantsOf(settings).map(({ id, name }) => {
    const own = settingsIn(settings, id);
    const column = columns.find((each) => each.id === columnSourceOf(own)?.column)?.name;
    return [`variant ${name}`, [{ ...own.outputSource, column }, own.prompt, own.request]] as const;
  });
  const parts: (readonly [string, unknown])[] = [
    ...Object.entries({ description, guidelines, gate, timeoutSeconds, repeat }),
    ...Object.entries(settings.models ?? {}).map(([name, it]) => [`model ${name}`, it] as const),
    ...sources,
    ...criteria.map(({ config }) => [`criterion ${config.name}`, config] as const),
    ...questionsOf(settings).map(({ id, order, ...it }) => [`question ${it.name}`, it] as const),
  ];
  return new Map(parts.map(([name, value]) => [name, jsonOf(value)]));
}

/** The file's cases must have the ancestor's ids. Its setup is compared if it is given. */
export function distanceFrom(ancestor: Draft, file: CaseTable, setup?: Setup): Distance {
  const matches = matchColumns(ancestor.columns, file.columns);
  const columns = file.columns.map((each) => [each.id, matches.get(each)?.id ?? ''] as const);
  let [sharedCases, differing, isEarlier] = [0, 0, false];
  for (const theirs of file.cases) {
    const own = ancestor.case(theirs.id);
    if (!own) {
      differing++;
      continue;
    }
    sharedCases++;
    for (const [column, match] of columns) {
      if (isSameText(cellOf(theirs, column), cellOf(own, match))) continue;
      differing++;
      isEarlier ||= !!match && !!own.edited && !theirs.edited;
    }
    differing +=
      Number(!own.holdout !== !theirs.holdout) + Number(!own.mustPass !== !theirs.mustPass);
  }
  if (setup) {
    const [own, theirs] = [partsOf(ancestor), partsOf(setup)];
    for (const name of new Set([...own.keys(), ...theirs.keys()]))
      differing += Number(own.get(name) !== theirs.get(name));
  }
  return { sharedCases, differing, lacking: ancestor.caseCount - sharedCases, isEarlier };
}

export type Measured = Candidate & Distance;

/**
 * The ancestor that a file most likely descends from, of candidates given oldest first. One that is
 * too old only raises conflicts, while one that is too new turns the sheet's own edits into the
 * file's reverts. So a doubt goes to the older, or to none.
 */
export function closestOf(measured: readonly Measured[]): Measured | undefined {
  // A colleague's file may be a filtered part, so what it lacks only breaks a tie.
  const far = ({ kind, differing, lacking }: Measured): number =>
    differing + (kind === 'suite' ? lacking : lacking / (lacking + 1));
  // A repository has one history, and what was read from it is part of that.
  const winsTie = (each: Measured): boolean => each.kind === 'suite' && !isSent(each);
  let best: Measured | undefined;
  for (const each of measured) {
    if (each.sharedCases === 0 || each.isEarlier) continue;
    if (!best || far(each) < far(best) || (far(each) === far(best) && winsTie(each))) best = each;
  }
  return best?.followsGap && far(best) > 0 ? undefined : best;
}

/** What the user chooses among. */
export interface AncestorChoice {
  readonly candidates: readonly Candidate[];
  /** An ancestor's name. Unset for none. */
  readonly chosen?: string;
}

/** What a suite holds, and which cases are marked as edited: a file without that mark is earlier. */
export function suiteAncestor(content: DatasetContent): DatasetContent {
  const edited = new Set(content.cases.flatMap((each) => (each.edited ? each.id : [])));
  const shared = sharedContent(content);
  const cases = shared.cases.map((each) =>
    edited.has(each.id) ? { ...each, edited: true } : each,
  );
  return { ...shared, cases };
}

/** The same for two ancestors that are alike, so that one copy serves both. */
export function ancestorName(kind: HandOverKind, content: DatasetContent): string {
  const columns = content.columns.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const caseParts = (each: Case): string[] => [
    each.id,
    `${Number(!each.holdout)}${Number(!each.mustPass)}${Number(!each.edited)}`,
    ...columns.map(({ id }) => cellOf(each, id)),
    ...Array.from(answerSetsOf(each), ({ answers }) => jsonOf(answers)),
  ];
  const setup = [content.settings.name, ...columns.map(({ name }) => name)];
  const hash = content.cases.reduce(
    (earlier, each) => extendFingerprint(earlier, ...caseParts(each)),
    fingerprint(...setup, ...[...partsOf(content)].flat()),
  );
  return `${kind}:${hash.toString(36)}`;
}
