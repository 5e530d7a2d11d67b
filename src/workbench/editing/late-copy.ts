// A copy that reaches the clipboard after its key or click: a large one, or one from a menu.
import { asHtmlRows, asTabbedLine, writeClipboard } from '#core/formats/clipboard/clipboard-copy';
import type { Draft } from '#core/model/draft';
import { messageOf, Problem } from '#core/model/problem';
import { inParts, type Steps } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';
import { runJob, type Job } from '#workbench/session/jobs';
import { selectionOf } from '#workbench/session/selection';
import { nextTask } from '#workbench/session/slices';
import type { ViewState } from '#workbench/session/state';
import { finishSteps } from '#workbench/session/steps';
import type { Workbench } from '#workbench/session/workbench';
import { blockOf } from './copy';
import { storeMarks } from './last-copy';
import { clearSelection } from './sheet-actions';

export interface LateCopy {
  /** Both as they were when the user asked. */
  readonly state: ViewState;
  readonly draft: Draft;
  readonly isCut: boolean;
  /** Settles with the browser's refusal, or with nothing. Absent where there is no clipboard API. */
  readonly written?: Promise<unknown>;
  /** Hands the waiting clipboard its text, unless it has had it. */
  readonly give?: (text: Promise<Blob>) => void;
  /** Aborts at the next copy, which this one must not replace. */
  readonly signal: AbortSignal;
}

const endLength = 2000;
const advice = 'To keep a value such as 007 as text in a spreadsheet, copy fewer rows at a time.';

/** Characters of HTML that the page can hand over, or take back in a paste, without a stall. */
const mostHtml = 10_000_000;

interface Written {
  readonly text: Blob;
  /** The text's start and end. */
  readonly ends: string;
  /** The HTML of a table with no rows. */
  readonly marks: string;
  /** Absent if it is too long. */
  readonly html?: string;
}

function* writing(workbench: Workbench, { state, draft }: LateCopy): Steps<Written> {
  const { ids, columns } = selectionOf(state);
  let [start, end] = ['', ''];
  let waiting = '';
  let table = '';
  const blobs: Blob[] = [];
  yield* inParts(
    ids,
    (part, at) => {
      const { rows } = blockOf(workbench, state, { ids: part, columns }, draft);
      if (table.length <= mostHtml) table += asHtmlRows(rows);
      const text = (at > 0 ? '\n' : '') + rows.map(asTabbedLine).join('\n');
      if (start.length < endLength) start += text;
      end = (end + text.slice(-endLength)).slice(-endLength);
      waiting += text;
      if (waiting.length < 1_000_000) return [];
      blobs.push(new Blob([waiting]));
      waiting = '';
      return [];
    },
    columns.length,
  );
  const empty = blockOf(workbench, state, { ids: [], columns });
  return {
    text: new Blob([...blobs, waiting], { type: 'text/plain' }),
    ends: start + end,
    marks: writeClipboard(empty).html,
    html: table.length <= mostHtml ? writeClipboard(empty, table).html : undefined,
  };
}

/**
 * Unlike the clipboard API, this hands HTML over unparsed, and works at an address that is not
 * secure. But the browser allows it only for a few seconds after the key.
 */
function writeByCommand(text: string, html?: string): boolean {
  const write = (event: ClipboardEvent): void => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
    if (html) event.clipboardData?.setData('text/html', html);
  };
  addEventListener('copy', write, true);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else reaches the clipboard there
  const isWritten = document.execCommand('copy');
  removeEventListener('copy', write, true);
  return isWritten;
}

export async function finishCopy(workbench: Workbench, copy: LateCopy): Promise<void> {
  const { state, isCut, written, give } = copy;
  async function work({ signal, report }: Job): Promise<void> {
    const making = give && finishSteps(writing(workbench, copy), signal, report);
    if (making && written) give(making.then(({ text }) => text));
    const large = await making;
    let refusal = await written;
    // The browser has just spent this task on converting the text.
    if (large) await nextTask();
    // The plain text goes first, since it is sure to be taken however long it took to make.
    const text = !refusal && (large?.html ?? !written) ? await large?.text.text() : undefined;
    signal.throwIfAborted();
    const isRewritten = text !== undefined && writeByCommand(text, large?.html);
    if (!written && !isRewritten) refusal = 'it came too long after the key';
    if (refusal)
      throw new Problem(
        `Nothing was ${isCut ? 'cut' : 'copied'}. The browser kept it off the clipboard: ${messageOf(refusal)}`,
      );
    const isPlain = large && !(isRewritten && large.html);
    if (isPlain) storeMarks(large.ends, large.marks);
    const selection = selectionOf(state);
    const copied = `Copied ${counted(selection.ids.length, 'row')}${isPlain ? ' as plain text' : ''}`;
    if (isCut) workbench.typing.finish();
    if (
      isCut &&
      (workbench.sheet.hasLargeEdit || workbench.state.draftRevision !== state.draftRevision)
    )
      return workbench.notify({
        text: `${copied}, and cut nothing, since the sheet changed meanwhile.`,
      });
    if (large) workbench.notify({ text: `${copied}.${isPlain ? ` ${advice}` : ''}` });
    if (isCut) clearSelection(workbench, 'cut', selection);
  }
  await runJob(workbench.sheet, 'Copying', work, [], copy.signal);
}
