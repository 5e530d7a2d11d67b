import type { BackupHeader, BackupRecord } from './records';
import { backupVersion } from './signature';

const charactersPerPart = 4_000_000;

/** Builds the file in parts, so that no string has to hold all of it. */
export class BackupWriter {
  private readonly parts: Blob[] = [];
  private text = '';
  private lineCount = 0;

  constructor(header: BackupHeader) {
    this.writeLine({ goldsheetBackup: backupVersion, ...header });
  }

  write(record: BackupRecord): void {
    this.writeLine(record);
  }

  /** The last line counts them all, which is how a cut-off file or a lost line shows. */
  finish(): Blob {
    this.writeLine(['end', { lines: this.lineCount + 1 }]);
    return new Blob([...this.parts, this.text], { type: 'application/jsonl' });
  }

  private writeLine(value: unknown): void {
    this.text += `${JSON.stringify(value)}\n`;
    this.lineCount++;
    if (this.text.length < charactersPerPart) return;
    this.parts.push(new Blob([this.text]));
    this.text = '';
  }
}

/** Asks for a few records at a time, until there are none. */
export async function writeBackup(
  header: BackupHeader,
  next: () => Promise<BackupRecord[]>,
): Promise<Blob> {
  const writer = new BackupWriter(header);
  for (let records = await next(); records.length > 0; records = await next()) {
    for (const record of records) writer.write(record);
  }
  return writer.finish();
}
