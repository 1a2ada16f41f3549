import type { Converted, Converter, ConvertOptions } from './converter.ts';

/** By media type. The first match is used, and loaded only then. */
const CONVERTERS: [RegExp, () => Promise<{ convert: Converter }>][] = [
  [/\/pdf$/, () => import('./pdf.ts')],
  [/wordprocessingml|ms-word\./, () => import('./word.ts')],
  [/spreadsheet|ms-excel\./, () => import('./workbook.ts')],
  [/presentationml|ms-powerpoint\./, () => import('./slides.ts')],
  [/opendocument\.(text|presentation)/, () => import('./open-document.ts')],
  [/^image\//, () => import('./image.ts')],
  [/[/+]zip$|x-zip|x-tar$|java-archive$/, () => import('./archive.ts')],
  [/x-cfb$|\/msword$|ms-excel$|ms-powerpoint$/, () => import('./compound-file.ts')],
];

export function hasConverter(mediaType: string): boolean {
  return CONVERTERS.some(([pattern]) => pattern.test(mediaType));
}

export async function convert(bytes: Uint8Array, options: ConvertOptions): Promise<Converted> {
  const isCompoundFile = bytes[0] === 0xd0 && bytes[1] === 0xcf;
  const mediaType = isCompoundFile ? 'application/x-cfb' : options.mediaType;
  const load = CONVERTERS.find(([pattern]) => pattern.test(mediaType))?.[1];
  return load ? (await load()).convert(bytes, options) : {};
}
