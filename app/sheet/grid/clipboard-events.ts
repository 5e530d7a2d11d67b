import { paste } from '#workbench/paste';
import type { Workbench } from '#workbench/workbench';
import type { ClipboardEvent, DOMAttributes } from 'react';
import { readHtmlTable } from './html-table';

/** While text is being edited, the clipboard is that field's own. */
function takes(event: ClipboardEvent): boolean {
  const isForSheet = (event.target as Element).matches('[data-idle]');
  if (isForSheet) event.preventDefault();
  return isForSheet;
}

export function clipboardHandlers(workbench: Workbench): DOMAttributes<HTMLElement> {
  return {
    onPaste: (event) => {
      if (!takes(event) || !event.clipboardData.types.includes('text/plain')) return;
      const html = event.clipboardData.getData('text/html');
      paste(workbench, {
        text: event.clipboardData.getData('text/plain'),
        readTable: /<table/i.test(html) ? () => readHtmlTable(html) : undefined,
      });
    },
  };
}
