import type { Doc, Map as YMap } from 'yjs';
import type { CompanionContext } from '../link/companion';
import { UnreadableBlob } from './blobs';

/** By member, when they last uploaded blobs that the server had lost. */
export const reuploadsIn = (setup: Doc): YMap<number> => setup.getMap('reuploads');

/** What could not be read. It is asked for again after a re-upload, and when the link next starts. */
export class Unreadables {
  private causes = new Map<string, string>();

  constructor({ setup, wake }: Pick<CompanionContext, 'setup' | 'wake'>) {
    reuploadsIn(setup).observe(() => {
      this.causes = new Map();
      wake();
    });
  }

  causeOf(name: string): string | undefined {
    return this.causes.get(name);
  }

  /** Undefined if it could not be read, now or before. */
  async attempt<Result>(name: string, read: () => Promise<Result>): Promise<Result | undefined> {
    // A failure that crosses a re-upload is noted in the map that has been discarded.
    const { causes } = this;
    try {
      return causes.has(name) ? undefined : await read();
    } catch (error) {
      if (!(error instanceof UnreadableBlob)) throw error;
      causes.set(name, error.message);
      return undefined;
    }
  }
}
