// A long text is read in a worker, since working out what it is takes many passes over it.
import type { Remote } from 'comlink';
import type { PasteSource } from '#core/commands/read-pasted';
import type { PastedBlock } from '#core/formats/clipboard/clipboard';
import { marksEnd, readMarks } from '#core/formats/clipboard/clipboard-copy';
import type { Block } from '#core/formats/clipboard/clipboard-rows';
import { entity } from '#core/formats/markdown/markdown-table';
import { stepThrough, type Steps } from '#core/model/lists/steps';
import type { Job } from '#workbench/session/jobs';
import { finishSteps } from '#workbench/session/steps';
import { withWorker } from '#workbench/session/workers';
import type { PasteWork } from '#workers/paste-worker';
import PasteWorker from '../../workers/paste-worker?worker';
import { entityDecoder, htmlTableIn, rowsIn } from './html-table';

const rowsInMessage = 1000;
const htmlPerStep = 50_000;

function* entitiesIn(text: string): Steps<Map<string, string>> {
  const decode = entityDecoder();
  const entities = new Map<string, string>();
  const found = text.matchAll(new RegExp(entity, 'g'));
  yield* stepThrough(found, ([each]) => entities.set(each, decode(each)));
  return entities;
}

/** Unlike `DOMParser`, writing can pause. With no window, this document runs and loads nothing. */
function* tableIn(html: string): Steps<Block> {
  const page = document.implementation.createHTMLDocument();
  page.open();
  for (let done = 0; done < html.length; done += htmlPerStep) {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else parses in parts
    page.write(html.slice(done, done + htmlPerStep));
    yield { done, total: html.length };
  }
  page.close();
  return yield* rowsIn(page);
}

export function readLongPaste(source: PasteSource, { signal, report }: Job): Promise<PastedBlock> {
  const { text, html, readAs, into } = source;
  const read = async (api: Remote<PasteWork>): Promise<PastedBlock> => {
    const posted = { text, html: html.slice(0, marksEnd), readAs, into };
    const fromPage = {
      tableRows: readMarks(html) ? undefined : htmlTableIn(html)?.rowCount,
      entities: await finishSteps(entitiesIn(text), signal),
    };
    let found;
    while (!(found = await api.read(posted, fromPage))) {
      const table = await finishSteps(tableIn(html), signal, report);
      for (let at = 0; at < table.length; at += rowsInMessage)
        await api.addToTable(table.slice(at, at + rowsInMessage));
    }
    const rows: Block[number][] = [];
    while (rows.length < found.count)
      rows.push(...(await api.rowsAt(rows.length, rows.length + rowsInMessage)));
    return { readAs: found.readAs, leftOut: found.leftOut, rows };
  };
  return withWorker(new PasteWorker(), read, signal);
}
