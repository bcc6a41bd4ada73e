import { NAMESPACES, links, rows, workbook } from './packages.js';

const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const X14 = `xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main" xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main"`;
const marker = (name: string, column: number, row: number) =>
  `<xdr:${name}><xdr:col>${column}</xdr:col><xdr:colOff>9525</xdr:colOff><xdr:row>${row}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:${name}>`;
const points = (...values: unknown[]) =>
  `<c:ptCount val="${values.length}"/>${values.map((value, at) => `<c:pt idx="${at}"><c:v>${String(value)}</c:v></c:pt>`).join('')}`;

export const STYLES = `<styleSheet ${NAMESPACES}>
  <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><u val="double"/><sz val="14"/><color theme="4" tint="-0.25"/><name val="Georgia"/></font></fonts>
  <fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor indexed="13"/></patternFill></fill></fills>
  <borders count="2"><border/><border><bottom style="double"/></border></borders>
  <cellXfs count="3"><xf fontId="0"/><xf fontId="1" fillId="2" borderId="1" quotePrefix="1"><alignment vertical="center" indent="2" textRotation="135"/><protection locked="0"/></xf><xf numFmtId="14"/></cellXfs>
  <dxfs count="1"><dxf><font><i/></font></dxf></dxfs></styleSheet>`;

/** Pay in A1:B4 of one sheet, with one of nearly everything on it, and a pivot of it on another. */
export const richWorkbook = () =>
  workbook({
    sheets: {
      Pay: `<sheetViews><sheetView showGridLines="0" workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>
        <cols><col min="2" max="2" width="20" customWidth="1"/></cols>
        ${rows(['<s="1" t="s"><v>0</v>', 'pay'], ['<t="s"><v>1</v>', 4321], ['Bo', 1200], ['Cy', 800], [], ['<t="s"><v>2</v>'])}
        <protectedRanges><protectedRange sqref="B3" name="open"/></protectedRanges><mergeCells><mergeCell ref="A6:B6"/></mergeCells>
        <conditionalFormatting sqref="B2:B4"><cfRule type="expression" dxfId="0" priority="1"><formula>B2&gt;$B$3</formula></cfRule></conditionalFormatting>
        <dataValidations><dataValidation type="list" showErrorMessage="1" sqref="D2"><formula1>$A$2:$A$4</formula1></dataValidation></dataValidations>
        <hyperlinks><hyperlink ref="A3" r:id="rId5"/><hyperlink ref="A4" location="Pay!B4" display="Cy"/></hyperlinks>
        <rowBreaks count="1" manualBreakCount="1"><brk id="3" man="1"/></rowBreaks>
        <drawing r:id="rId1"/><legacyDrawing r:id="rId3"/><tableParts><tablePart r:id="rId4"/></tableParts>
        <extLst><ext uri="{05C60535-1F16-4fd2-B633-F4F36F0B64E0}" ${X14}><x14:sparklineGroups><x14:sparklineGroup><x14:sparklines><x14:sparkline><xm:f>Pay!B2:B4</xm:f><xm:sqref>D4</xm:sqref></x14:sparkline></x14:sparklines></x14:sparklineGroup></x14:sparklineGroups></ext></extLst>`,
      Pivot: rows(
        ['name', 'Sum of pay', null, '<><f>GETPIVOTDATA("pay",$A$1,"name","Bo")</f>'],
        ['Bo', 1200],
        ['Total', 1200],
      ),
    },
    book: [
      '',
      '<definedNames><definedName name="_xlnm.Print_Area" localSheetId="0">Pay!$A$1:$B$4</definedName></definedNames><pivotCaches><pivotCache cacheId="7" r:id="rId5"/></pivotCaches>',
    ],
    bookLinks: [
      ['styles', 'styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
      ['pivotCacheDefinition', 'cache.xml'],
      ['calcChain', 'calcChain.xml'],
    ],
    parts: {
      'xl/styles.xml': STYLES,
      'xl/calcChain.xml': `<calcChain ${NAMESPACES}/>`,
      'xl/sharedStrings.xml': `<sst ${NAMESPACES}><si><t>name</t></si><si><t>Annika</t></si><si><r><t>very </t></r><r><rPr><b/></rPr><t>rich</t></r></si></sst>`,
      'xl/worksheets/_rels/sheet1.xml.rels': links(
        ['drawing', '../drawing1.xml'],
        ['comments', '../comments.xml'],
        ['vmlDrawing', '../boxes.vml'],
        ['table', '../table1.xml'],
        ['hyperlink', 'https://example.com/?a&amp;b'],
      ),
      'xl/table1.xml': `<table ${NAMESPACES} id="1" name="Staff" displayName="Staff" ref="A1:B4"><autoFilter ref="A1:B4"><filterColumn colId="1"><top10 val="3"/></filterColumn></autoFilter><tableColumns count="2"><tableColumn id="1" name="name"/><tableColumn id="2" name="pay" dataDxfId="0"/></tableColumns></table>`,
      'xl/comments.xml': `<comments ${NAMESPACES}><authors><author>HR</author></authors><commentList><comment ref="B3" authorId="0"><text><t>Ask</t></text></comment></commentList></comments>`,
      'xl/boxes.vml':
        '<xml xmlns:v="urn:schemas-microsoft-com:vml" xmlns:x="urn:schemas-microsoft-com:office:excel"><v:shape><v:textbox><div>a<br></div></v:textbox><x:ClientData ObjectType="Note"><x:Anchor>2, 0, 1, 0, 4, 0, 5, 0</x:Anchor><x:Row>2</x:Row><x:Column>1</x:Column></x:ClientData></v:shape></xml>',
      'xl/drawing1.xml': `<xdr:wsDr xmlns:xdr="${DRAWING}/spreadsheetDrawing" ${NAMESPACES}><xdr:twoCellAnchor>${marker('from', 5, 1)}${marker('to', 9, 9)}<xdr:graphicFrame><c:chart xmlns:c="${DRAWING}/chart" r:id="rId1"/></xdr:graphicFrame></xdr:twoCellAnchor></xdr:wsDr>`,
      'xl/_rels/drawing1.xml.rels': links(['chart', 'chart1.xml']),
      'xl/chart1.xml': `<c:chartSpace xmlns:c="${DRAWING}/chart"><c:chart><c:plotArea><c:barChart><c:barDir val="col"/><c:ser><c:cat><c:strRef><c:f>Pay!$A$2:$A$4</c:f><c:strCache>${points('Annika', 'Bo', 'Cy')}</c:strCache></c:strRef></c:cat><c:val><c:numRef><c:f>Pay!$B$2:$B$4</c:f><c:numCache>${points(4321, 1200, 800)}</c:numCache></c:numRef></c:val></c:ser></c:barChart></c:plotArea></c:chart></c:chartSpace>`,
      'xl/worksheets/_rels/sheet2.xml.rels': links(['pivotTable', '../pivot1.xml']),
      'xl/pivot1.xml': `<pivotTableDefinition ${NAMESPACES} name="P" cacheId="7"><location ref="A1:B3" firstHeaderRow="1" firstDataRow="1" firstDataCol="1"/><pivotFields><pivotField/><pivotField/></pivotFields><rowFields><field x="0"/></rowFields><rowItems><i><x v="1"/></i><i t="grand"><x/></i></rowItems><colItems><i/></colItems><dataFields><dataField name="Sum of pay" fld="1"/></dataFields></pivotTableDefinition>`,
      'xl/_rels/pivot1.xml.rels': links(['pivotCacheDefinition', 'cache.xml']),
      'xl/cache.xml': `<pivotCacheDefinition ${NAMESPACES} r:id="rId1"><cacheSource type="worksheet"><worksheetSource ref="A1:B4" sheet="Pay"/></cacheSource><cacheFields><cacheField name="name"><sharedItems><s v="Annika"/><s v="Bo"/><s v="Cy"/></sharedItems></cacheField><cacheField name="pay"><sharedItems maxValue="4321"/></cacheField></cacheFields></pivotCacheDefinition>`,
      'xl/_rels/cache.xml.rels': links(['pivotCacheRecords', 'records.xml']),
      'xl/records.xml': `<pivotCacheRecords ${NAMESPACES}><r><x v="0"/><n v="4321"/></r></pivotCacheRecords>`,
    },
  });
