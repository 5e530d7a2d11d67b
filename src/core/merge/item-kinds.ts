// How columns, variants, questions and criteria are read for a merge, and written back.
import { renameColumns } from '#core/commands/columns';
import { questionSchema } from '#core/formats/setup-schemas';
import { columnsRead } from '#core/grading/column-references';
import { criterionSchema } from '#core/grading/criterion';
import { rivalOf } from '#core/grading/rival';
import { versionsOf } from '#core/grading/verdicts/judge-versions';
import type { Assignment } from '#core/model/change';
import {
  columnSourceOf,
  type Column,
  type Criterion,
  type OutputSource,
  type Setup,
  type VariantSettings,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { distinctName, freeName } from '#core/model/names';
import { orderBetween } from '#core/model/lists/order';
import { questionsOf, type Question } from '#core/model/labels/questions';
import {
  firstVariant,
  foldedName,
  settingsIn,
  variantSettings,
  variantsOf,
  variantWith,
} from '#core/model/variants';
import { promptVariables } from '#core/prompt/prompt';
import { requestVariables } from '#core/prompt/request';
import { withCredentialOf, type SetupEditor } from './setup-editor';
import { holder, type Holder } from './slots';

export interface Item {
  readonly id: string;
}

export interface ItemKind<Shared extends Item> {
  readonly noun: 'Column' | 'Variant' | 'Question' | 'Criterion';
  listIn(shared: Setup): readonly Shared[];
  nameOf(item: Shared): string;
  /** The item under a name that is not taken. Names are folded, where the kind folds them. */
  numbered(item: Shared, taken: ReadonlySet<string>): Shared;
  fold(name: string): string;
  /** The columns and variants that it refers to. */
  needs(item: Shared, draft: Draft): Holder[];
  /** Every dataset starts with such an item, so a side that lacks it has deleted nothing. */
  isHollow?(item: Shared): boolean;
  /** For a kind whose fields depend on each other, as a scale's ends do. */
  isValid?(item: Shared): boolean;
  /** Adds an item, which may come from a draft, or changes one. */
  put(editor: SetupEditor, before: Shared | undefined, after: Shared, from?: Draft): void;
  remove(editor: SetupEditor, id: string): void;
}

const numberedName = (name: string, taken: ReadonlySet<string>): string =>
  distinctName(name, {
    has: (each) => [...taken].some((it) => foldedName(it) === foldedName(each)),
  });

const columnsNamed = ({ columns }: Draft, names: readonly string[]): Holder[] =>
  columns.filter(({ name }) => names.includes(name)).map(({ id }) => holder('column', id));

/** Before the next column that the other side has too, or else last. */
function placeAmong(columns: readonly Column[], id: string, model: readonly Column[] = []): string {
  const later = model.slice(model.findIndex((each) => each.id === id) + 1);
  const next = later
    .map((it) => columns.findIndex((each) => each.id === it.id))
    .find((at) => at >= 0);
  const place = next ?? columns.length;
  return orderBetween(columns[place - 1], columns[place]);
}

export type SharedColumn = Pick<Column, 'id' | 'name' | 'retrieval'>;

export const columnKind: ItemKind<SharedColumn> = {
  noun: 'Column',
  listIn: ({ columns }) => columns.map(({ id, name, retrieval }) => ({ id, name, retrieval })),
  nameOf: ({ name }) => name,
  numbered: (item, taken) => ({ ...item, name: freeName(item.name, taken) }),
  fold: (name) => name,
  needs: () => [],
  put(editor, before, { id, name, retrieval }, from) {
    const stored = editor.draft.column(id);
    if (!stored) {
      const { header, json, name: headed } = from?.column(id) ?? {};
      const order = placeAmong(editor.draft.columns, id, from?.columns);
      const after = {
        id,
        order,
        name,
        ...(header && headed === name && { header }),
        ...(json && { json }),
        ...(retrieval && { retrieval }),
      };
      editor.assign({ to: 'column', id, after });
    } else if (!isSame(before?.retrieval, retrieval)) {
      const after = retrieval && {
        ...retrieval,
        request: withCredentialOf(stored.retrieval?.request, retrieval.request),
      };
      editor.assign({ to: 'columnField', id, field: 'retrieval', after });
    }
  },
  remove(editor, id) {
    for (const { settings, variant } of editor.draft.variants) {
      if (columnSourceOf(settings)?.column === id)
        editor.assign({ to: 'setting', field: 'outputSource', variant });
    }
    editor.assign({ to: 'column', id });
  },
};

/** Gives the columns these names at one stroke. Criteria and templates follow. */
export function nameColumns(
  editor: SetupEditor,
  namings: ReadonlyMap<string, Pick<Column, 'name' | 'header'>>,
): void {
  const renamed = editor.draft.columns.flatMap((column) => {
    const naming = namings.get(column.id);
    return naming && naming.name !== column.name ? [[column, naming] as const] : [];
  });
  if (renamed.length > 0)
    editor.assign(...renameColumns(editor.draft, new Map(renamed)).assignments);
}

/** One value, so that an edit of a prompt meets a change to another kind of source. */
interface Source extends Pick<VariantSettings, 'prompt' | 'request'> {
  readonly kind: OutputSource['kind'];
  readonly output: OutputSource;
}

export interface SharedVariant extends Item {
  readonly order: string;
  readonly name: string;
  readonly source?: Source;
}

function sourceIn({ outputSource: output, prompt, request }: VariantSettings): Source | undefined {
  if (!output) return undefined;
  const { kind } = output;
  return {
    kind,
    output,
    ...(kind === 'prompt' && { prompt }),
    ...(kind === 'request' && { request }),
  };
}

export const variantKind: ItemKind<SharedVariant> = {
  noun: 'Variant',
  listIn: ({ settings }) =>
    variantsOf(settings).map(({ id, order, name }) => ({
      id,
      order,
      name,
      source: sourceIn(settingsIn(settings, id)),
    })),
  nameOf: ({ name }) => name,
  numbered: (item, taken) => ({ ...item, name: numberedName(item.name, taken) }),
  fold: foldedName,
  needs: ({ source }, draft) =>
    source?.output.kind === 'column'
      ? [holder('column', source.output.column)]
      : columnsNamed(draft, [
          ...(source?.prompt ? promptVariables(source.prompt) : []),
          ...(source?.request ? requestVariables(source.request) : []),
        ]),
  isHollow: ({ source }) => !source,
  put(editor, before, { id, order, name, source }) {
    const { settings } = editor.draft;
    const stored = variantWith(settings, id);
    if (stored?.name.trim() !== name || stored.order !== order) {
      // The first variant has no entry until it is renamed or joined.
      const unlisted = settings.variants || id === firstVariant ? [] : variantsOf(settings);
      for (const after of [...unlisted, { ...stored, id, order, name }])
        editor.assign({ to: 'variant', id: after.id, after });
    }
    if (isSame(before?.source, source)) return;
    const own = editor.draft.of(id).settings;
    const set = (field: keyof VariantSettings, after: unknown): void =>
      editor.assign({
        to: 'setting',
        field,
        after,
        ...(id !== firstVariant && { variant: id }),
      } as Assignment);
    set('outputSource', source?.output);
    // A prompt or a request that is no longer the source stays in the sheet.
    if (source?.prompt) set('prompt', source.prompt);
    if (source?.request) set('request', withCredentialOf(own.request, source.request));
  },
  remove(editor, id) {
    for (const field of variantSettings) editor.assign({ to: 'setting', field, variant: id });
    editor.assign({ to: 'variant', id });
  },
};

export const questionKind: ItemKind<Question> = {
  noun: 'Question',
  listIn: ({ settings }) => questionsOf(settings),
  nameOf: ({ name }) => name,
  numbered: (item, taken) => ({ ...item, name: numberedName(item.name, taken) }),
  fold: foldedName,
  needs(question) {
    if (question.about === 'pair') return question.between.map((id) => holder('variant', id));
    return question.about === 'case' ? question.columns.map((id) => holder('column', id)) : [];
  },
  isValid: (question) => questionSchema.safeParse(question).success,
  put(editor, _, question) {
    const stored = editor.draft.settings.questions?.[question.id];
    const { width, hidden } = stored ?? {};
    const after = {
      ...question,
      ...(width && { width }),
      ...(hidden && { hidden }),
    };
    editor.assign({ to: 'question', id: question.id, after });
  },
  remove: (editor, id) => editor.assign({ to: 'question', id }),
};

export const criterionKind: ItemKind<Pick<Criterion, 'id' | 'order' | 'config'>> = {
  noun: 'Criterion',
  listIn: ({ criteria }) => criteria.map(({ id, order, config }) => ({ id, order, config })),
  nameOf: ({ config }) => config.name,
  numbered: (item, taken) => ({
    ...item,
    config: { ...item.config, name: numberedName(item.config.name, taken) },
  }),
  fold: (name) => name.normalize(),
  needs({ config }, draft) {
    const rival = rivalOf(config, draft.settings);
    return columnsNamed(draft, columnsRead(config)).concat(
      rival ? holder('variant', rival.id) : [],
    );
  },
  isValid: ({ config }) => criterionSchema.safeParse(config).success,
  put(editor, before, after) {
    const { id } = after;
    const stored = editor.draft.criterion(id);
    if (!stored) return editor.assign({ to: 'criterion', id, after });
    editor.assign({ to: 'criterionField', id, field: 'order', after: after.order });
    const { config } = after;
    if (isSame(before?.config, config)) return;
    editor.assign({ to: 'criterionField', id, field: 'config', after: config });
    if (!editor.isSheet) return;
    const { versions } = versionsOf(stored, editor.draft.columns, config);
    editor.assign({
      to: 'criterionField',
      id,
      field: 'versions',
      after: versions.length > 1 ? versions : undefined,
    });
  },
  remove: (editor, id) => editor.assign({ to: 'criterion', id }),
};
