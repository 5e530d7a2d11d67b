import { notify } from '#workbench/notices';
import { useEffect, useEffectEvent, useState } from 'react';

/** Takes a file dropped anywhere on the page. Returns whether one is being dragged over it. */
export function useFileDrop(onFile: (file: File) => void): boolean {
  const [isDragging, setIsDragging] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Left alone, the browser would leave the app and show the file.
    event.preventDefault();
    setIsDragging(event.type === 'dragover');
    if (event.type !== 'drop') return;
    const { files } = event.dataTransfer;
    if (files.length > 1) notify({ text: 'Drop one file at a time: each becomes a dataset.' });
    else if (files[0]) onFile(files[0]);
  });
  useEffect(() => {
    const listeners = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => onDrag(event), { signal: listeners.signal });
    }
    return () => listeners.abort();
  }, []);
  return isDragging;
}
