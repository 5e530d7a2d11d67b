import { applyUpdate } from 'yjs';
import type { Case, CaseId, DatasetContent } from '#core/model/dataset';
import { byOrder } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { partNamed, type Member } from '../documents';
import { DocumentSet } from '../format/document-set';
import { Findings } from './findings';
import { readCases, readSetup } from './read-content';
import type { Surroundings } from './surroundings';

/**
 * Reads a dataset for a browser that has no copy yet. Each page of cases is read as it comes and
 * then let go, since keeping them all doubles the garbage collector's work.
 */
export class FirstCopy {
  /** The documents that every case is read against. All are to be taken before any of `pages`. */
  readonly common: string[] = [];
  readonly pages: string[] = [];
  private readonly set: DocumentSet;
  private readonly findings = new Findings();
  private readonly cases: (readonly Case[])[] = [];
  private setup: Surroundings | undefined;

  constructor(dataset: string, members: readonly Member[]) {
    this.set = new DocumentSet(dataset);
    this.set.addMembers(members);
    for (const name of this.set.byName.keys())
      (partNamed(name)?.part.kind === 'cases' ? this.pages : this.common).push(name);
  }

  /** `updates` are all that the document has. */
  take(name: string, updates: readonly Uint8Array[]): void {
    const { set } = this;
    const document = set.byName.get(name);
    if (!document) throw new Error(`${name} is no document of this dataset.`);
    document.doc.transact(() => {
      for (const update of updates) applyUpdate(document.doc, update);
    });
    set.checkVersion();
    const page = this.pages.indexOf(name);
    if (page < 0) return;
    this.cases.push(readCases(set, set.caseIds(), this.around, this.findings.note).read.cases);
    set.emptyPage(page);
  }

  /** What `SharedDataset.resume` is to be given. */
  finish(): { content: DatasetContent; unsettled: CaseId[] | undefined } {
    const { settings, columns, criteria } = this.around.setup;
    const cases = this.cases.flat().sort(byOrder);
    return {
      content: { settings, columns, criteria, cases },
      unsettled: this.findings.unsettled(),
    };
  }

  private get around(): Surroundings {
    this.setup ??= readSetup(this.set, undefined, this.findings.note);
    if (!this.setup) throw new Problem('This shared dataset has no valid settings, or none yet.');
    return this.setup;
  }
}
