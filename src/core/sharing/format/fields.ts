// What of a dataset is shared, and in how fine a grain. A new field must be listed here.
import type { Assignment } from '#core/model/change';
import type * as Model from '#core/model/dataset';
import { placeOf } from '#core/model/places';
import { isSame, valueIn, withValue } from '#core/model/entries';
import { isObject } from '#core/model/json-text';
import type { Prompt } from '#core/model/prompt';
import type { Question } from '#core/model/labels/questions';

export const kinds = ['settings', 'variant', 'question', 'column', 'criterion', 'case'] as const;
export type Kind = (typeof kinds)[number];
export type Path = readonly string[];
export type Fields = Readonly<Record<string, unknown>>;

/** The settings have the id ''. */
export interface Item {
  readonly kind: Kind;
  readonly id: string;
}

type Rule =
  /** One value. Of two that were written apart, one is lost and its author is told. */
  | 'shared'
  /** The same, but it is nobody's work, so nobody is told. */
  | 'quiet'
  /** It stays in this browser. */
  | 'personal'
  /** One shared value, less the credential at this path. */
  | readonly string[]
  /** A value for each field. `*` stands for any. */
  | { readonly [field: string]: Rule };

type Table<Of> = Record<Of extends unknown ? keyof Of : never, Rule>;

const eachShared = { '*': 'shared' } as const;
const ordered = { id: 'quiet', order: 'quiet' } as const;

const variantFields: Table<Model.VariantFields> = {
  output: 'shared',
  outputOutdated: 'quiet',
  // Another browser would take these for a run of its own that was cut off.
  outputDue: 'personal',
  gradingDue: 'personal',
  repeats: 'personal',
  ratings: eachShared,
  failureMode: 'shared',
  failureModeFor: 'quiet',
  outputAnswers: { '*': eachShared },
  labelledOutputs: 'shared',
};

const variantSettings: Table<Model.VariantSettings> = {
  outputSource: 'shared',
  prompt: {
    model: 'shared',
    system: 'shared',
    messages: 'shared',
    parameters: eachShared,
    jsonSchema: 'shared',
    tools: 'shared',
    turnByTurn: 'shared',
  } satisfies Table<Prompt>,
  request: ['auth', 'credential'],
  outputWidth: 'personal',
};

const rules: Record<Kind, Rule> = {
  settings: {
    ...variantSettings,
    variant: 'personal',
    others: { '*': variantSettings },
    // Each of these is an item of its own.
    variants: 'personal',
    questions: 'personal',
    mainVariant: 'shared',
    name: 'shared',
    description: 'shared',
    guidelines: 'shared',
    reportedSource: 'shared',
    models: { '*': ['credential'] },
    gate: eachShared,
    timeoutSeconds: 'shared',
    repeat: 'shared',
    assistantModel: 'shared',
    failureModes: { order: 'quiet', byId: { '*': 'shared' } },
    dimensions: 'shared',
    inputs: 'shared',
    expectedColumn: 'shared',
    rowLines: 'personal',
    // They name earlier states that only this browser keeps.
    merges: 'personal',
  } satisfies Table<Model.Settings>,
  variant: {
    ...ordered,
    name: 'shared',
    keptAt: 'shared',
    keptFrom: 'quiet',
    hidden: 'personal',
  } satisfies Table<Model.Variant>,
  question: {
    ...ordered,
    name: 'shared',
    guidance: 'shared',
    about: 'shared',
    columns: 'shared',
    between: 'shared',
    kind: 'shared',
    min: 'shared',
    max: 'shared',
    low: 'shared',
    high: 'shared',
    options: 'shared',
    width: 'personal',
    hidden: 'personal',
  } satisfies Table<Question>,
  column: {
    ...ordered,
    name: 'shared',
    header: 'shared',
    formerNames: 'quiet',
    json: 'shared',
    retrieval: ['request', 'auth', 'credential'],
    hidden: 'personal',
    pinned: 'personal',
    width: 'personal',
  } satisfies Table<Model.Column>,
  criterion: {
    ...ordered,
    config: eachShared,
    inferred: 'quiet',
    versions: 'shared',
    measuredBy: 'shared',
    width: 'personal',
  } satisfies Table<Model.Criterion>,
  case: {
    ...ordered,
    ...variantFields,
    variant: 'personal',
    others: { '*': variantFields },
    cells: eachShared,
    quoted: 'quiet',
    fetchDue: 'personal',
    caseAnswers: { '*': eachShared },
    assignedTo: 'shared',
    provenance: 'shared',
    edited: 'quiet',
    holdout: 'shared',
    mustPass: 'shared',
  } satisfies Table<Model.Case>,
};

const isTable = (rule: Rule): rule is Readonly<Record<string, Rule>> => isObject(rule);

function ruleIn(rule: Rule, field: string): Rule {
  if (!isTable(rule)) return 'personal';
  return (Object.hasOwn(rule, field) ? rule[field] : rule['*']) ?? 'personal';
}

export const isQuiet = (kind: Kind, path: Path): boolean =>
  path.reduce(ruleIn, rules[kind]) === 'quiet';

function kept(rule: Rule, value: unknown): unknown {
  if (typeof rule === 'string') return rule === 'personal' ? undefined : value;
  if (!isObject(value)) return value;
  if (!isTable(rule)) return withValue(value, rule, undefined);
  if (rule === eachShared)
    return Object.values(value).some((it) => it !== undefined) ? value : undefined;
  // Most values lose nothing, and are not copied.
  let result = value;
  let isEmpty = true;
  for (const field in value) {
    const part = kept(ruleIn(rule, field), value[field]);
    if (part !== undefined) isEmpty = false;
    // A case always has its cells.
    else if (rule === rules.case && field === 'cells') continue;
    if (part !== value[field]) result = withValue(result, [field], part);
  }
  return isEmpty ? undefined : result;
}

/** Without what is personal, and without fields that no table lists. */
export function sharedPart(kind: Kind, item: object): Fields {
  return (kept(rules[kind], item) ?? {}) as Fields;
}

/** An item, or some of its fields, as documents hold it. Failure modes go by id there. */
export function storedForm(kind: Kind, item: object): Fields {
  const { failureModes: modes } = item as Partial<Model.Settings>;
  if (!modes) return sharedPart(kind, item);
  const byId = Object.fromEntries(modes.map((mode) => [mode.id, mode]));
  return sharedPart(kind, { ...item, failureModes: { order: modes.map(({ id }) => id), byId } });
}

export function sheetForm(stored: Fields): Fields {
  if (!stored.failureModes) return stored;
  const { order = [], byId = {} } = stored.failureModes as { order?: string[]; byId?: Fields };
  const ids = new Set([...order, ...Object.keys(byId).sort()]);
  return { ...stored, failureModes: [...ids].flatMap((id) => valueIn(byId, [id]) ?? []) };
}

export interface Difference {
  readonly path: Path;
  readonly before: unknown;
  readonly after: unknown;
}

/** Between two stored forms, in the grain of the tables. */
export function differences(kind: Kind, one?: Fields, other?: Fields): Difference[] {
  const walk = (rule: Rule, path: Path, before: unknown, after: unknown): Difference[] => {
    if (isSame(before, after)) return [];
    if (!isTable(rule)) return [{ path, before, after }];
    const sides = [before, after] as [Fields?, Fields?];
    return Object.keys({ ...sides[0], ...sides[1] }).flatMap((key) =>
      walk(ruleIn(rule, key), [...path, key], valueIn(sides[0], [key]), valueIn(sides[1], [key])),
    );
  };
  return walk(rules[kind], [], one, other);
}

/** The item that an assignment is to, and where in it. */
export function targetOf(assignment: Assignment): Item & { readonly path: Path } {
  if (assignment.to === 'variant' || assignment.to === 'question')
    return { kind: assignment.to, id: assignment.id, path: [] };
  const { kind = 'settings', id = '', path } = placeOf(assignment);
  return { kind, id, path };
}

/** Splits a path in a case or the settings into its variant, unset for the first, and the rest. */
export function inVariant(path: Path): { variant?: string; rest: Path } {
  return path[0] === 'others' ? { variant: path[1], rest: path.slice(2) } : { rest: path };
}

/** Whose answer to what a path in a case leads to. Ratings have the question ''. */
export function answerAt(path: Path): { question: string; rater: string } | undefined {
  const [field, ...rest] = inVariant(path).rest;
  if (field !== 'ratings' && field !== 'outputAnswers' && field !== 'caseAnswers') return undefined;
  const [question = '', rater, more] = field === 'ratings' ? ['', ...rest] : rest;
  return rater === undefined || more !== undefined ? undefined : { question, rater };
}
