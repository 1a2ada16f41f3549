import type * as TsMorph from 'ts-morph';
import { tsMorph } from './ts-morph.ts';

const { ts } = tsMorph;

function nameGivenTo(node: TsMorph.ts.Node): string | undefined {
  if (!ts.isCallExpression(node) || !ts.isIdentifier(node.expression)) return undefined;
  const [settings] = node.arguments;
  if (node.expression.text !== 'defineTool' || !settings || !ts.isObjectLiteralExpression(settings)) {
    return undefined;
  }
  const { initializer } =
    settings.properties
      .filter(ts.isPropertyAssignment)
      .find(({ name }) => 'text' in name && name.text === 'name') ?? {};
  return initializer && ts.isStringLiteralLike(initializer) ? initializer.text : undefined;
}

/**
 * The names that a source file gives to `defineTool`, read without running it. Those that are computed or
 * in other files are checked when the server starts.
 */
export function ownToolNames(source: string): string[] {
  const names = new Set<string>();
  function visit(node: TsMorph.ts.Node): void {
    const name = nameGivenTo(node);
    if (name !== undefined) names.add(name);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile('extensions.ts', source, ts.ScriptTarget.Latest));
  return [...names];
}
