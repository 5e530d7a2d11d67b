import { fingerprint } from '#core/model/fingerprint';
import { Problem } from '#core/model/problem';
import { settlement } from '#core/model/labels/ratings';
import { casePages, documentName, type Member, type Part } from '../documents';
import type { Item, Kind } from './fields';
import { dataVersion, SharedDocument } from './shared-document';

export class NewerData extends Problem {}

/** All the documents of one dataset. */
export class DocumentSet {
  readonly byName = new Map<string, SharedDocument>();
  readonly setup: SharedDocument;
  readonly pages: SharedDocument[];
  /** By rater id. A revoked member stays, since their answers do. */
  readonly answers = new Map<string, { member: Member; document: SharedDocument }>();

  constructor(
    private readonly dataset: string,
    private readonly onChange: (kind: Kind, id: string) => void = () => undefined,
    private readonly onFirstAnswers: (rater: string) => void = () => undefined,
  ) {
    this.setup = this.open({ kind: 'setup' });
    this.pages = Array.from({ length: casePages }, (_, page) => this.open({ kind: 'cases', page }));
  }

  get members(): Member[] {
    return [...this.answers.values()].map(({ member }) => member);
  }

  addMembers(members: readonly Member[]): void {
    for (const member of members) {
      const document = this.open({ kind: 'answers', member: member.id }, () =>
        this.onFirstAnswers(member.rater),
      );
      this.answers.set(member.rater, { member, document });
    }
  }

  /** The one that editors keep it in. */
  holding({ kind, id }: Item): SharedDocument {
    return kind === 'case'
      ? (this.pages[fingerprint(id) % casePages] as SharedDocument)
      : this.setup;
  }

  *caseIds(): Generator<string> {
    for (const page of this.pages)
      for (const id of page.ids('case')) if (this.holding({ kind: 'case', id }) === page) yield id;
  }

  /** Frees its memory, for a reader that has done with it. */
  emptyPage(page: number): void {
    const part = { kind: 'cases', page } as const;
    this.byName.delete(documentName(this.dataset, part));
    this.pages[page] = this.open(part);
  }

  /** Whether this rater is a member whose own document has arrived. */
  speaksForThemselves(rater: string): boolean {
    return rater !== settlement && !!this.answers.get(rater)?.document.version;
  }

  isAnswered(item: Item): boolean {
    for (const { document } of this.answers.values()) if (document.has(item)) return true;
    return false;
  }

  checkVersion(): void {
    // Otherwise one rater could stop everybody for good.
    const present = [...this.answers.values()].filter(({ member }) => !member.isRevoked);
    const all = [this.setup, ...this.pages, ...present.map(({ document }) => document)];
    const newer = all.find(({ version }) => version > dataVersion);
    if (!newer) return;
    const writer = present.find(({ document }) => document === newer)?.member.name;
    throw new NewerData(
      `A newer Goldsheet wrote ${writer ? `the answers of ${writer}` : 'this shared dataset'} (format ${newer.version}; this one reads up to ${dataVersion}). Update Goldsheet to go on sharing it.`,
    );
  }

  private open(part: Part, onBegun?: () => void): SharedDocument {
    const name = documentName(this.dataset, part);
    const document = this.byName.get(name) ?? new SharedDocument(this.onChange, onBegun);
    this.byName.set(name, document);
    return document;
  }
}
