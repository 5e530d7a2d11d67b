import { copiedText, readOwnClipboard } from '#core/formats/clipboard/clipboard-copy';
import { smallCopy } from '#workbench/editing/copy';
import { storedMarks } from '#workbench/editing/last-copy';
import type { LateCopy } from '#workbench/editing/late-copy';
import { paste } from '#workbench/editing/paste';
import { clearSelection } from '#workbench/editing/sheet-actions';
import { notify, notifyFailure } from '#workbench/session/notices';
import type { Workbench } from '#workbench/session/workbench';
import type { ClipboardEvent, DOMAttributes } from 'react';
import { withModifier } from '../../../kit/keys';

/** While text is being edited, the clipboard is that field's own. */
function takes(event: ClipboardEvent): boolean {
  const isForSheet = (event.target as Element).matches('[data-idle]');
  if (isForSheet) event.preventDefault();
  return isForSheet;
}

/** The large copy that is not on the clipboard yet. */
let copying: AbortController | undefined;

function pasteText(workbench: Workbench, text: string, html: string): void {
  if (copying) notify({ text: 'The copy is not on the clipboard yet. Paste when it has ended.' });
  else paste(workbench, { text, html: html || storedMarks(text) });
}

/** The clipboard is asked for within the user's gesture, and waits for a large text. */
function copyLater(workbench: Workbench, isCut: boolean, small?: Record<string, string>): void {
  copying?.abort();
  const own = new AbortController();
  copying = small ? undefined : own;
  let give: LateCopy['give'];
  const item = small ?? { 'text/plain': new Promise<Blob>((resolve) => (give = resolve)) };
  const written = isSecureContext
    ? navigator.clipboard.write([new ClipboardItem(item)]).catch((refusal: unknown) => refusal)
    : undefined;
  const { state, draft } = workbench;
  const copy = { state, draft: draft.fork(), isCut, written, give, signal: own.signal };
  void import('#workbench/editing/late-copy')
    .then(({ finishCopy }) => finishCopy(workbench, copy))
    .catch(notifyFailure)
    .then(() => copying === own && (copying = undefined));
}

/** Copied cells arrive in any text field as their own text, not as it is spelled for spreadsheets. */
export function pasteCellsAsText(event: globalThis.ClipboardEvent): void {
  const read = (type: string): string => event.clipboardData?.getData(type) ?? '';
  const own =
    !event.defaultPrevented &&
    readOwnClipboard(read('text/plain'), read('text/html') || storedMarks(read('text/plain')));
  if (!own || copiedText(own) === read('text/plain')) return;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else keeps a field's undo
  if (document.execCommand('insertText', false, copiedText(own))) event.preventDefault();
}

export function clipboardHandlers(workbench: Workbench): DOMAttributes<HTMLElement> {
  function copy(event: ClipboardEvent): void {
    if (!takes(event)) return;
    const isCut = event.type === 'cut';
    const small = smallCopy(workbench);
    if (!small) return copyLater(workbench, isCut);
    copying?.abort();
    for (const [type, data] of Object.entries(small)) event.clipboardData.setData(type, data);
    if (isCut) clearSelection(workbench, 'cut');
  }
  return {
    onCopy: copy,
    onCut: copy,
    onPaste: (event) => {
      const read = (type: string): string => event.clipboardData.getData(type);
      if (takes(event)) pasteText(workbench, read('text/plain'), read('text/html'));
    },
  };
}

/** For menus, which get no clipboard event. Cells are cut only once they are on the clipboard. */
export function copyByMenu(workbench: Workbench, isCut: boolean): void {
  if (!isSecureContext) {
    const keys = withModifier(isCut ? 'X' : 'C');
    return notify({ text: `At this address the menu cannot reach the clipboard. Press ${keys}.` });
  }
  copyLater(workbench, isCut, smallCopy(workbench));
}

export async function pasteByMenu(workbench: Workbench): Promise<void> {
  try {
    const [item] = await navigator.clipboard.read();
    const read = async (type: string): Promise<string> =>
      item?.types.includes(type) ? (await item.getType(type)).text() : '';
    pasteText(workbench, await read('text/plain'), await read('text/html'));
  } catch {
    notify({
      text: `The browser did not let the menu read the clipboard. Press ${withModifier('V')}.`,
    });
  }
}
