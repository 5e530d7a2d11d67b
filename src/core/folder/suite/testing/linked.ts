import type { Edit } from '#core/model/change';
import type { Column, Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { namingFor } from '#core/model/names';
import { normalPath } from '#core/suite/paths';
import { setupFrom } from '../objections';
import { parseLinkedSuite } from '../parse';
import { patchSuite } from '../patch';

const fileColumns: Column[] = ['question', 'Año', 'Best Answer', 'answer', 'old'].map(
  (header, at) => ({ id: `column${at}`, order: `a${at}`, ...namingFor(header, []) }),
);

export function readSetup(texts: ReadonlyMap<string, string>, columns = fileColumns): Setup {
  const readText = (file: string): string => texts.get(normalPath(file)) as string;
  return setupFrom(parseLinkedSuite(readText('suite.yaml'), 'suite.yaml', readText), columns);
}

/** A suite's files, and a sheet whose edits are written into them. */
export class Linked {
  readonly texts: Map<string, string>;
  readonly draft: Draft;

  constructor(suite: string, files: Record<string, string> = {}) {
    this.texts = new Map(Object.entries({ ...files, 'suite.yaml': suite }));
    this.draft = new Draft({ ...readSetup(this.texts), cases: [] });
  }

  get text(): string {
    return this.texts.get('suite.yaml') as string;
  }

  /** Writes the edits together, and gives the texts that changed. */
  write(...commands: ((draft: Draft) => Edit)[]): Map<string, string> {
    const before = this.draft.content;
    for (const command of commands) this.draft.apply(command(this.draft).assignments);
    const changed = patchSuite('suite.yaml', this.texts, before, this.draft.content);
    for (const [path, text] of changed) this.texts.set(path, text);
    return changed;
  }
}
