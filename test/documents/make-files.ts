// Files of any size, for tests and benchmarks. Those in fixtures/ were saved by LibreOffice.
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { times } from '../support/counting.ts';

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

const HELVETICA = '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>';

/** A PDF with one page for each content stream. A Buffer is a stream that is already compressed. */
export function pdfOf(streams, font = HELVETICA) {
  const kids = streams.map((_, index) => `${4 + index * 2} 0 R`).join(' ');
  const pages = streams.flatMap((stream, index) => {
    const packed = (Buffer.isBuffer(stream) ? stream : deflateSync(stream)).toString('latin1');
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + index * 2} 0 R>>`,
      `<</Filter/FlateDecode/Length ${packed.length}>>\nstream\n${packed}\nendstream`,
    ];
  });
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${streams.length}/Kids[${kids}]>>`,
    font,
    ...pages,
  ];

  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}

export function longPdf(pageCount, word = 'crates') {
  const linesOf = (page) =>
    times(30, (line) => `(Line ${line} of page ${page} counts the ${word}.)'`).join('\n');
  return pdfOf(times(pageCount, (page) => `BT /F 11 Tf 14 TL 50 800 Td ${linesOf(page)} ET`));
}

/** Japanese in a font that is only named, as report writers do it, so that reading it takes Adobe's maps. */
export function japanesePdf(text) {
  const descriptor = '<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6/FontBBox[0 0 1000 1000]>>';
  const system = '<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>';
  const glyphs = `<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo${system}/FontDescriptor${descriptor}>>`;
  const font = `<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts[${glyphs}]>>`;
  const codes = Buffer.from(text, 'utf16le').swap16().toString('hex');
  return pdfOf([`BT /F 12 Tf 50 800 Td <${codes}> Tj ET`], font);
}

/** A fixture with what lies between the tags `<element>` and `</element>` of one part replaced. */
function refilled(name, part, element, xml) {
  const parts = unzipSync(fixture(name));
  const filled = Buffer.from(parts[part])
    .toString()
    .replace(new RegExp(`<${element}>.*</${element}>`, 's'), () => `<${element}>${xml}</${element}>`);
  return Buffer.from(zipSync({ ...parts, [part]: strToU8(filled) }));
}

export function longWordFile(paragraphCount) {
  const paragraph = (n) =>
    `<w:p><w:r><w:t>Paragraph ${n} counts the crates on every shelf.</w:t></w:r></w:p>`;
  return refilled('audit.docx', 'word/document.xml', 'w:body', times(paragraphCount, paragraph).join(''));
}

export function longWorkbook(rowCount) {
  const cell = (place, value) =>
    typeof value === 'number'
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = [['id', 'site', 'units'], ...times(rowCount, (id) => [id, `Site ${id % 7}`, id % 10])];
  const xml = rows.map((row, index) => {
    return `<row r="${index + 1}">${row.map((value, column) => cell('ABC'[column] + (index + 1), value)).join('')}</row>`;
  });
  return workbookOf(xml.join(''));
}

/** A tiny OpenDocument workbook that stands for this many rows and columns of ones. */
export function repeatingWorkbook(rows, columns) {
  const cell = `<table-cell number-columns-repeated="${columns}" value="1"/>`;
  const table = `<table name="Ones"><table-row number-rows-repeated="${rows}">${cell}</table-row></table>`;
  const parts = { ...unzipSync(fixture('stock.ods')), 'content.xml': strToU8(`<body>${table}</body>`) };
  return Buffer.from(zipSync(parts));
}

/** A workbook whose worksheet Stock has these rows, as XML. */
export function workbookOf(rows) {
  return refilled('stock.xlsx', 'xl/worksheets/sheet1.xml', 'sheetData', rows);
}
