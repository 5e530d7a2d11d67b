import { ImportProblem } from '../import-options';
import { tooLargeUnpacked, type Archive } from './archive';
import { builtInFormat, numberWriter, type NumberWriter } from './number-text';
import { walk, type Attributes } from './xml';

export interface Sheet {
  readonly name: string;
  readonly path: string;
  readonly isHidden: boolean;
}

export interface Workbook {
  readonly archive: Archive;
  readonly sheets: readonly Sheet[];
  readonly strings: readonly string[];
  /** By a cell's style number. */
  readonly writers: readonly NumberWriter[];
}

const mostStrings = 10_000_000;

export function openWorkbook(archive: Archive): Workbook {
  if (!archive.has('xl/workbook.xml')) throw notAWorkbook(archive);
  const links: Attributes[] = [];
  walk(archive, 'xl/_rels/workbook.xml.rels', { open: (_, link) => links.push(link) });
  const pathOf = (type: string, id?: string): string | undefined => {
    const link = links.find(({ Type, Id }) => Type?.endsWith(`/${type}`) && (!id || Id === id));
    return link?.Target?.startsWith('/') ? link.Target.slice(1) : link && `xl/${link.Target}`;
  };

  const sheets: Sheet[] = [];
  let from1904 = false;
  walk(archive, 'xl/workbook.xml', {
    open(tag, { name = '', state = 'visible', date1904 = '', ...rest }) {
      if (tag === 'workbookPr') from1904 ||= ['1', 'true'].includes(date1904);
      const id = Object.entries(rest).find(([key]) => key.endsWith(':id'))?.[1];
      const path = tag === 'sheet' && pathOf('worksheet', id);
      if (path) sheets.push({ name, path, isHidden: state !== 'visible' });
    },
  });

  const strings: string[] = [];
  const stringsPath = pathOf('sharedStrings');
  if (stringsPath && archive.has(stringsPath)) {
    walk(archive, stringsPath, {
      close(tag, text) {
        if (tag === 'si' && strings.push(text) > mostStrings) throw tooLargeUnpacked();
      },
    });
  }
  const stylesPath = pathOf('styles');
  const patterns = stylesPath ? readPatterns(archive, stylesPath) : [];
  return { archive, sheets, strings, writers: patterns.map((p) => numberWriter(p, from1904)) };
}

/** The number format of each cell style. */
function readPatterns(archive: Archive, path: string): (string | undefined)[] {
  const custom = new Map<string | undefined, string | undefined>();
  const patterns: (string | undefined)[] = [];
  let inCellStyles = false;
  walk(archive, path, {
    open(tag, { numFmtId, formatCode }) {
      if (tag === 'numFmt') custom.set(numFmtId, formatCode);
      if (tag === 'cellXfs') inCellStyles = true;
      if (tag === 'xf' && inCellStyles && patterns.length < 0xffff)
        patterns.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
    close: (tag) => (inCellStyles &&= tag !== 'cellXfs'),
  });
  return patterns;
}

const otherArchives = [
  ['content.xml', 'an OpenDocument file (.ods)'],
  ['xl/workbook.bin', 'a binary Excel workbook (.xlsb)'],
  ['index/document.iwa', 'a Numbers file'],
  ['word/document.xml', 'a Word document'],
] as const;

function notAWorkbook(archive: Archive): ImportProblem {
  const [, kind = 'a zip archive that holds no Excel workbook'] =
    otherArchives.find(([path]) => archive.has(path)) ?? [];
  return new ImportProblem(`The file is ${kind}. Save its cases as .xlsx or CSV.`);
}
