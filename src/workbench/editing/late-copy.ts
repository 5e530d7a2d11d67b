// A copy that reaches the clipboard after its key or click: a large one, or one from a menu.
import { asTabbedLine, writeClipboard } from '#core/formats/clipboard/clipboard-copy';
import { messageOf, Problem } from '#core/model/problem';
import { inParts, type Steps } from '#core/model/steps';
import { counted } from '#core/model/wording';
import { runJob, type Job } from '#workbench/session/jobs';
import { selectionOf } from '#workbench/session/selection';
import type { ViewState } from '#workbench/session/state';
import { finishSteps } from '#workbench/session/steps';
import type { Workbench } from '#workbench/session/workbench';
import { blockOf } from './copy';
import { storeMarks } from './last-copy';
import { clearSelection } from './sheet-actions';

export interface LateCopy {
  /** As it was when the user asked. */
  readonly state: ViewState;
  readonly isCut: boolean;
  /** Settles with the browser's refusal, or with nothing. Absent where there is no clipboard API. */
  readonly written?: Promise<unknown>;
  /** Hands the waiting clipboard its text, unless it has had it. */
  readonly give?: (text: Promise<Blob>) => void;
  /** Aborts at the next copy, which this one must not replace. */
  readonly signal: AbortSignal;
}

const endLength = 2000;

/** With no HTML table, which the browser would take seconds to parse. */
function* plainText(workbench: Workbench, state: ViewState): Steps<Blob> {
  const { ids, columns } = selectionOf(state);
  let [start, end] = ['', ''];
  let waiting = '';
  const blobs: Blob[] = [];
  yield* inParts(
    ids,
    (part, at) => {
      const { rows } = blockOf(workbench, state, { ids: part, columns });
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
  storeMarks(start + end, writeClipboard(blockOf(workbench, state, { ids: [], columns })).html);
  return new Blob([...blobs, waiting], { type: 'text/plain' });
}

/** For an address that is not secure. The browser allows it for a few seconds after the key. */
function writeByCommand(text: string): string | undefined {
  const write = (event: ClipboardEvent): void => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  addEventListener('copy', write, true);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else reaches the clipboard there
  const isWritten = document.execCommand('copy');
  removeEventListener('copy', write, true);
  return isWritten ? undefined : 'it came too long after the key';
}

export async function finishCopy(workbench: Workbench, copy: LateCopy): Promise<void> {
  const { state, isCut, written, give } = copy;
  async function work({ signal, report }: Job): Promise<void> {
    const text = give && finishSteps(plainText(workbench, state), signal, report);
    if (text && written) give(text);
    const blob = await text;
    const refusal = await (written ?? blob?.text().then(writeByCommand));
    signal.throwIfAborted();
    if (refusal)
      throw new Problem(
        `Nothing was ${isCut ? 'cut' : 'copied'}. The browser kept it off the clipboard: ${messageOf(refusal)}`,
      );
    const selection = selectionOf(state);
    const copied = `Copied ${counted(selection.ids.length, 'row')}${give ? ' as plain text' : ''}`;
    if (isCut) workbench.typing.finish();
    if (
      isCut &&
      (workbench.sheet.hasLargeEdit || workbench.state.draftRevision !== state.draftRevision)
    )
      return workbench.notify({
        text: `${copied}, and cut nothing, since the sheet changed meanwhile.`,
      });
    if (give)
      workbench.notify({
        text: `${copied}. To keep a value such as 007 as text in a spreadsheet, copy fewer rows at a time.`,
      });
    if (isCut) clearSelection(workbench, 'cut', selection);
  }
  await runJob(workbench.sheet, 'Copying', work, [], copy.signal);
}
