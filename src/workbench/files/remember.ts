// Keeps what was handed over, for a later three-way merge. It comes after the export, import or
// merge, which is whole without it: a failure here only leaves that merge with more to ask.
import type { Remote } from 'comlink';
import { lastMerge, type HandOver } from '#core/hand-over/hand-overs';
import type { Settings } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import type { IncomingRequest } from '#core/raters/read-incoming';
import { noteBaseline, updateHandOvers } from '#storage/hand-over-log';
import { loadSetup } from '#storage/journal';
import type { Sheet } from '#workbench/session/sheet';
import { withWorker } from '#workbench/session/workers';
import type { AncestorWork, SheetThen } from '#workers/ancestor-worker';
import type { OwnSource } from '#workers/import-worker';
import AncestorWorker from '../../workers/ancestor-worker?worker';

type Occasion = Pick<HandOver, 'kind' | 'event' | 'fileName'>;

let underWay: Promise<unknown> = Promise.resolve();

/** Resolves once this tab has stored, or given up on, all that it was to remember. */
export function whenRemembered(): Promise<unknown> {
  return underWay;
}

/** The log is written at once, so that an ancestor which is never stored is known to be missing. */
function remember(
  datasetId: string,
  settings: Settings | Promise<Settings>,
  occasion: Occasion,
  store: (api: Remote<AncestorWork>, handOver: HandOver) => Promise<void>,
): void {
  const earlier = underWay;
  const keep = async (): Promise<void> => {
    const afterMerge = lastMerge(await settings);
    const handOver = { ...occasion, id: newId(), time: Date.now(), afterMerge };
    await updateHandOvers(datasetId, (log) => [...log, handOver]);
    await earlier;
    await withWorker(new AncestorWorker(), (api: Remote<AncestorWork>) => store(api, handOver));
  };
  underWay = Promise.allSettled([earlier, keep()]).then(() => undefined);
}

/** Taken when the content is, since the user edits on while a large file is written. */
interface Moment {
  readonly sheet: Pick<Sheet, 'id' | 'frozen'>;
  readonly setup: Pick<Sheet['draft'], 'settings' | 'columns'>;
}

function sheetThen({ sheet, setup }: Moment): SheetThen {
  return { id: sheet.id, columns: setup.columns, merges: setup.settings.merges };
}

export function rememberFile(
  moment: Moment,
  event: 'exported' | 'merged',
  request: IncomingRequest,
  mergedAgainst?: string,
): void {
  if (moment.sheet.frozen) return;
  const occasion = { kind: 'file', event, fileName: request.file.name } as const;
  remember(moment.sheet.id, moment.setup.settings, occasion, (api, handOver) =>
    api.file(sheetThen(moment), handOver, request, mergedAgainst),
  );
}

export function rememberExportedSuite(moment: Moment, zip: File, hasBaseline: boolean): void {
  const { id, frozen } = moment.sheet;
  if (hasBaseline) noteBaseline(frozen?.datasetId ?? id).catch(() => undefined);
  // An eval's criteria and prompt may never have been the dataset's.
  if (frozen) return;
  const occasion = { kind: 'suite', event: 'exported', fileName: zip.name } as const;
  remember(id, moment.setup.settings, occasion, (api, handOver) =>
    api.exportedSuite(sheetThen(moment), handOver, zip),
  );
}

export function rememberOpened(
  datasetId: string,
  { kind, suiteName }: OwnSource,
  fileName: string,
): void {
  const settings = loadSetup(datasetId).then((setup) => setup.settings);
  remember(datasetId, settings, { kind, event: 'opened', fileName }, (api, handOver) =>
    api.opened(datasetId, handOver, suiteName),
  );
}
