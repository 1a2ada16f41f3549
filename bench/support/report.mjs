import { cpus, totalmem } from 'node:os';

export function figure(value, unit = '') {
  const digits = value.toLocaleString(
    'en',
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
  return `${digits} ${unit}`.trim();
}

export function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

/** Starts a Markdown table under a line that names the machine. */
export function printHeader(columns) {
  const machine = `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`\nNode ${process.version} on ${machine}\n`);
  printRow(columns);
  printRow(columns.map(() => '---'));
}
