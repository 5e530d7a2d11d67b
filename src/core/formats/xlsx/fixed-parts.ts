const schemas = 'http://schemas.openxmlformats.org';
const linkTypes = `${schemas}/officeDocument/2006/relationships`;
const contentTypes = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;

export const xlsxMediaType = `${contentTypes}.sheet`;
export const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const sheetPath = 'xl/worksheets/sheet1.xml';

function links(targets: Record<string, string>): string {
  const each = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${linkTypes}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** Everything in a workbook but its one sheet. Style 1 is text, and style 2 bold text. */
export const fixedParts = {
  '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${contentTypes}.sheet.main+xml"/>
<Override PartName="/${sheetPath}" ContentType="${contentTypes}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${contentTypes}.styles+xml"/>
</Types>`,
  '_rels/.rels': links({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': links({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
  'xl/workbook.xml': `<workbook ${main} xmlns:r="${linkTypes}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Cases" sheetId="1" r:id="rId1"/></sheets>
</workbook>`,
  'xl/styles.xml': `<styleSheet ${main}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`,
};

/** The header stays in view, and what is typed into an empty cell is text too. */
export function sheetStart(columnCount: number): string {
  return `${declaration}<worksheet ${main}>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols><col min="1" max="${columnCount}" width="32" style="1" customWidth="1"/></cols>
<sheetData>`;
}
