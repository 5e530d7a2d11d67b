import * as Y from 'yjs';
import { DocumentSet } from './document-set';
import type { Member } from '../documents';
import { readItem } from '../reading/read-item';
import { Writes } from './write-change';

/**
 * How a new member's document begins: with the answers that editors had carried under their rater
 * id, such as those of a merged file. The server writes it as they join, since an editor could
 * otherwise answer for someone who is offline, or may only view.
 */
export class FirstAnswers {
  private readonly documents = new DocumentSet('');
  private readonly writes: Writes;

  constructor(private readonly rater: string) {
    const member: Member = { id: '', name: '', rater, role: 'rater' };
    this.documents.addMembers([member]);
    this.writes = new Writes(this.documents, member, { change: 'join', by: '', time: 0 });
  }

  /** `updates` are all that one page of cases has. */
  takeFrom(page: number, updates: readonly Uint8Array[]): void {
    const document = this.documents.pages[page];
    if (!document) return;
    for (const update of updates) Y.applyUpdate(document.doc, update);
    for (const id of document.ids('case')) {
      const item = { kind: 'case', id } as const;
      const { value } = readItem(this.documents, item);
      if (value) this.writes.claim(item, value);
    }
  }

  /** Known once it is finished. */
  get isEmpty(): boolean {
    return [...(this.documents.answers.get(this.rater)?.document.ids('case') ?? [])].length === 0;
  }

  finish(): Uint8Array {
    this.writes.commit(true);
    return Y.encodeStateAsUpdate(this.documents.answers.get(this.rater)?.document.doc as Y.Doc);
  }
}
