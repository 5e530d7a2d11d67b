import type { ImportOptions } from '#core/formats/import-options';
import { messageOf } from '#core/problem';
import { counted } from '#core/wording';
import { importDataset, type ImportFailure } from '#workbench/import-dataset';
import { useEffect, useRef, useState } from 'react';
import { goToSheet } from '../routes';

interface ImportState {
  /** What is being done, while an import runs. */
  readonly step?: string;
  readonly failure?: ImportFailure;
}

interface Import extends ImportState {
  readonly start: (name: string, file: File, options: ImportOptions) => void;
  readonly cancel: () => void;
}

/** One import at a time, which lands in its sheet. Unmounting cancels it. */
export function useImport(): Import {
  const [state, setState] = useState<ImportState>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const start = (name: string, file: File, options: ImportOptions): void => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const show = (next: ImportState): void => {
      if (!signal.aborted) setState(next);
    };
    const onRead = (count: number): void => show({ step: `Storing ${counted(count, 'case')}…` });
    show({ step: `Reading ${file.name}…` });
    importDataset(name, file, options, { signal, onRead }).then(
      (result) => ('id' in result ? goToSheet(result.id) : show({ failure: result })),
      (error: unknown) => show({ failure: { message: messageOf(error), remedies: [] } }),
    );
  };
  const cancel = (): void => {
    running.current?.abort();
    setState({});
  };
  return { ...state, start, cancel };
}
