// Packs Adobe's character maps into one module, so that a bundled server can read Chinese, Japanese and Korean
// PDFs that embed no fonts. Usage: node scripts/pack-character-maps.mjs <the cmaps folder of pdfjs-dist>
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { zipSync } from 'fflate';

const [folder] = process.argv.slice(2);
const target = new URL('../src/runtime/documents/converters/pdf-character-maps.ts', import.meta.url);

// The PDF standard predefines no UTF-8 or UTF-32 maps.
const names = readdirSync(folder).filter((name) => name.endsWith('.bcmap') && !/UTF(8|32)/.test(name));
const maps = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
const packed = brotliCompressSync(zipSync(maps, { level: 0, mtime: '2000-01-01T12:00' }));
const licence = readFileSync(join(folder, 'LICENSE'), 'utf8')
  .replace(/^%%Copyright:/gm, ' *')
  .replace(/ +$/gm, '');

writeFileSync(
  target,
  `/*! Adobe's character maps, in the binary form that PDF.js ships.\n${licence.trimEnd()}\n */\n\n` +
    '/** A ZIP archive under Brotli, as base64. Written by scripts/pack-character-maps.mjs. */\n' +
    `export const CHARACTER_MAPS: string =\n  '${packed.toString('base64')}';\n`,
);
