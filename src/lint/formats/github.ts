import type { Severity } from '../../config/severity.ts';
import { isUrl } from '../../runtime/http/hosts.ts';
import { printable } from '../../runtime/text.ts';
import type { Format, PlacedFinding } from '../report.ts';
import { paragraphs, summaryLine } from './phrases.ts';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' };

/** A workflow command. The runner undoes the percent escapes. */
function command(name: string, properties: Record<string, string | number>, lines: string[]): string {
  const settings = Object.entries(properties).map(([key, value]) => {
    return `${key}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`;
  });
  const message = lines.map((line) => printable(line).replaceAll('%', '%25')).join('%0A');
  return `::${name} ${settings.join(',')}::${message}\n`;
}

function annotation(finding: PlacedFinding): string {
  const { file, line, column, rule, severity } = finding;
  const properties = { ...(isUrl(file) ? {} : { file, line, col: column }), title: rule };
  return command(COMMANDS[severity], properties, paragraphs(finding));
}

/** GitHub shows only a step's first few annotations of each kind, so the summaries come first. */
export const github: Format = ({ results, unreadable }) =>
  [
    ...unreadable.map(({ message }) => command('error', { title: 'Unreadable spec' }, [message])),
    ...results.map((result) => command('notice', { title: 'Shimwright' }, [summaryLine(result)])),
    ...results.flatMap(({ findings }) => findings.map(annotation)),
  ].join('');
