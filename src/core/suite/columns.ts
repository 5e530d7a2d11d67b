import { columnsRead, expectedColumnOf, renameColumn } from '#core/grading/column-references';
import type { CriterionConfig } from '#core/grading/criterion';
import { hasScript, textsWith } from '#core/grading/descriptors';
import type { Column } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import { orderBetween } from '#core/model/lists/order';
import type { RequestTemplate } from '#core/model/prompt';
import { listSome } from '#core/model/wording';
import { findColumn, misspelledVariable, namesIn } from '#core/prompt/template';
import type { SuiteFile } from './parse';
import type { SuitePath } from './suite';
import { textsIn } from './texts';

/** Finds the columns that a suite refers to, or says on which line it names a missing one. */
export class SuiteColumns {
  readonly all: Column[];
  readonly #file: SuiteFile;

  /** A retrieved column takes the place of one that the file has under its name. */
  constructor(file: SuiteFile, fromFile: readonly Column[]) {
    this.#file = file;
    const retrieved = Object.entries(file.suite.columns ?? {});
    this.all = fromFile.filter((column) => !retrieved.some(([name]) => name === column.name));
    for (const [name, retrieval] of retrieved) {
      this.checkRequest(retrieval.request, ['columns', name, 'request']);
      const order = orderBetween(this.all.at(-1));
      this.all.push({ id: newId(), order, name, retrieval: { ...retrieval, dynamic: true } });
    }
  }

  at(path: SuitePath, given: string): Column {
    const column = findColumn(this.all, given);
    if (column) return column;
    const names = this.all.map(({ name }) => name);
    throw this.#file.problemAt(
      path,
      `${this.#file.suite.cases} has no column “${given}”. Its columns are: ${listSome(names, 50)}.`,
    );
  }

  checkRequest({ url, query, headers, body }: RequestTemplate, path: SuitePath): void {
    this.checkTemplates({ url, query, headers, body }, path);
  }

  checkTemplates(templates: unknown, within: SuitePath, alsoKnown: readonly string[] = []): void {
    for (const [path, text] of textsIn(templates, within)) {
      for (const name of namesIn(text)) if (!alsoKnown.includes(name)) this.at(path, name);
      const objection = misspelledVariable(text, this.all, alsoKnown);
      if (objection) throw this.#file.problemAt(path, objection);
    }
  }

  /** The criterion, with each column under its own name. */
  inCriterion(config: CriterionConfig, index: number): CriterionConfig {
    const within = ['criteria', index];
    this.checkTemplates(Object.fromEntries(textsWith(config, 'template')), within, ['output']);
    if (hasScript(config)) return config;
    return columnsRead(config).reduce((renamed: CriterionConfig, given) => {
      const [path = within] =
        given === expectedColumnOf(config)
          ? [[...within, 'expected', 'column']]
          : ([...textsIn(config, within)].findLast(([, text]) => text === given) ?? []);
      return renameColumn(renamed, given, this.at(path, given).name);
    }, config);
  }
}
