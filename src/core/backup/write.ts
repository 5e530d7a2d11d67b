import type { Case, Criterion, Setup, VariantFields } from '#core/model/dataset';
import type { BackupHeader, BackupRecord, EvalParts } from './records';

const charactersPerPart = 4_000_000;

/** Version 1 would call it damaged. */
const isNewCriterion = ({ config }: Criterion): boolean =>
  config.type === 'pairwise' || 'examples' in config;

/** A release that reads only version 1 would hide these, and drop them from exports and merges. */
function needsVersion2([kind, value]: BackupRecord): boolean {
  if (kind === 'cases') return !!(value as Case).assignedTo;
  if (kind === 'sheetChanges') {
    const { assignments } = (value as EvalParts['sheetChanges'][number]).change;
    return assignments.some(({ to }) => to === 'variant' || to === 'question');
  }
  if (kind === 'criteria') return isNewCriterion(value as Criterion);
  const { settings, criteria = [] } = value as Partial<Setup>;
  return !!(settings?.variants ?? settings?.questions) || criteria.some(isNewCriterion);
}

function isFromCommand({ output, outputDue, labelledOutputs = [] }: VariantFields): boolean {
  const outputs = [output, ...labelledOutputs.map((each) => each.output)];
  return outputDue === 'command' || outputs.some((each) => each?.origin?.source === 'command');
}

/** A release that reads only version 2 would call a command's output damaged. */
function needsVersion3([kind, value]: BackupRecord): boolean {
  if (kind !== 'cases') return false;
  const testCase = value as Case;
  return [testCase, ...Object.values(testCase.others ?? {})].some(isFromCommand);
}

/** Builds the file in parts, so that no string has to hold all of it. */
export class BackupWriter {
  private readonly parts: Blob[] = [];
  private text = '';
  private lineCount = 1;
  /** The oldest that will do, since a colleague may not have updated. */
  private version = 1;

  constructor(private readonly header: BackupHeader) {}

  write(record: BackupRecord): void {
    if (needsVersion3(record)) this.version = 3;
    else if (this.version < 2 && needsVersion2(record)) this.version = 2;
    this.writeLine(record);
  }

  /** The last line counts them all, which is how a cut-off file or a lost line shows. */
  finish(): Blob {
    this.writeLine(['end', { lines: this.lineCount + 1 }]);
    const header = JSON.stringify({ goldsheetBackup: this.version, ...this.header });
    return new Blob([header, '\n', ...this.parts, this.text], { type: 'application/jsonl' });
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
