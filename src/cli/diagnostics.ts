import type { Api } from '../model/api.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { displayPath } from '../model/location.ts';
import { UsageError } from '../runtime/errors.ts';
import { operationKey } from '../runtime/plan/operation.ts';
import { counted, printable } from '../runtime/text.ts';
import type { Compiled } from './compile.ts';

const MAX_SHOWN = 20;

/** Writes a spec's flaws to standard error, each with its file and line, errors first. */
export function reportDiagnostics(api: Api): void {
  const skipped = api.skipped.map((operation): Diagnostic => {
    const message = `${operationKey(operation)} has no tool: ${operation.reason}`;
    return { severity: 'error', message, location: operation.location };
  });
  const all = [...skipped, ...api.diagnostics].sort((one, other) =>
    one.severity.localeCompare(other.severity),
  );
  if (all.length === 0) return;

  const shown = all.slice(0, MAX_SHOWN);
  const positions = api.sources.positions(shown.map(({ location }) => location));
  const lines = shown.map(({ severity, message, location: { file } }, index) => {
    const place = [displayPath(file), positions[index]?.line, positions[index]?.column];
    return printable(`${severity}: ${place.join(':')}: ${message}`);
  });
  if (all.length > MAX_SHOWN)
    lines.push(`… and ${counted(all.length - MAX_SHOWN, 'more flaw')}; lint lists them all.`);
  process.stderr.write(`${lines.join('\n')}\n`);
}

/** Reports a spec's flaws, and refuses to go on to a server that would have no tools. */
export function checkServable({ api, tools }: Compiled): void {
  reportDiagnostics(api);
  if (tools.length > 0) return;
  const cause =
    api.operations.length > 0 ? 'the selection leaves no operation' : 'it has no usable operation';
  throw new UsageError(`${displayPath(api.source)} gives no tools: ${cause}.`);
}
