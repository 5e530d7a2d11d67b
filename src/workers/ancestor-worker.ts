// Stores what a file held, once the export, import or merge is over.
import { expose } from 'comlink';
import { suiteAncestor } from '#core/hand-over/closest';
import type { HandOver } from '#core/hand-over/hand-overs';
import type { Column, Settings } from '#core/model/dataset';
import { fileAncestor } from '#core/raters/file-ancestor';
import type { IncomingRequest } from '#core/raters/read-incoming';
import { loadAncestor } from '#storage/ancestors';
import { keepAncestor } from '#storage/hand-over-ancestors';
import { loadDataset } from '#storage/journal';

/** The sheet as it was at the hand-over. */
export interface SheetThen {
  readonly id: string;
  readonly columns: readonly Column[];
  readonly merges: Settings['merges'];
}

const ancestorWork = {
  /** A new dataset, without the edits made since. A suite's name is not the one typed for it. */
  async opened(id: string, handOver: HandOver, suiteName?: string): Promise<void> {
    const { draft, foldedThrough } = await loadDataset(id, 0);
    if (foldedThrough > 0) return;
    const { settings, columns, content } = draft;
    if (handOver.kind === 'file')
      return keepAncestor(id, handOver, fileAncestor(content, columns), settings.merges);
    const named = { ...content, settings: { ...settings, name: suiteName ?? settings.name } };
    return keepAncestor(id, handOver, suiteAncestor(named), settings.merges);
  },

  /** It is read back, so that whatever its format leaves out or respells is no one's edit. */
  async file(
    { id, columns, merges }: SheetThen,
    handOver: HandOver,
    request: IncomingRequest,
    mergedAgainst?: string,
  ): Promise<void> {
    const { readIncoming } = await import('#core/raters/read-incoming');
    const incoming = await readIncoming(request);
    const base = mergedAgainst ? await loadAncestor(id, mergedAgainst) : undefined;
    await keepAncestor(id, handOver, fileAncestor(incoming, columns, base?.draft), merges);
  },

  async exportedSuite({ id, merges }: SheetThen, handOver: HandOver, zip: File): Promise<void> {
    const { noAncestor, readSuite, suiteFilesAmong } = await import('#core/hand-over/suite-update');
    const { draft } = await loadDataset(id);
    const bytes = new Uint8Array(await zip.arrayBuffer());
    const { disk } = await readSuite(
      suiteFilesAmong([{ name: zip.name, bytes }]),
      noAncestor(),
      draft,
    );
    await keepAncestor(id, handOver, suiteAncestor(disk.content), merges);
  },
};
export type AncestorWork = typeof ancestorWork;

expose(ancestorWork);
