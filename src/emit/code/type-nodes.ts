import type { CodeBlockWriter } from 'ts-morph';
import { memberName } from '../encode.ts';
import { type Documentation, LINE_WIDTH, writeDocumentation } from './source.ts';

export interface Member {
  name: string;
  type: TypeNode;
  optional: boolean;
  readonly?: boolean;
  documentation: Documentation;
}

export interface ObjectNode {
  kind: 'object';
  members: Member[];
  /** The type under any other key. */
  rest?: TypeNode;
}

/** A TypeScript type. A string is a name, a keyword or an encoded literal. */
export type TypeNode =
  | string
  | ObjectNode
  | { kind: 'array'; item: TypeNode }
  | { kind: 'union' | 'intersection'; parts: TypeNode[] };

export const UNKNOWN = 'unknown';
const MAX_INLINE_UNION_LENGTH = 80;

function isKind(node: TypeNode, kind: 'union' | 'intersection'): boolean {
  return typeof node !== 'string' && node.kind === kind;
}

function combined(kind: 'union' | 'intersection', nodes: TypeNode[], empty: string): TypeNode {
  if (nodes.length <= 1) return nodes[0] ?? empty;
  const nested = nodes.flatMap((node) =>
    typeof node !== 'string' && node.kind === kind ? node.parts : node,
  );
  const parts = [...new Set(nested)];
  return parts.length > 1 ? { kind, parts } : (parts[0] ?? empty);
}

export function union(nodes: TypeNode[]): TypeNode {
  return nodes.includes(UNKNOWN) ? UNKNOWN : combined('union', nodes, 'never');
}

export function intersection(nodes: TypeNode[]): TypeNode {
  const known = nodes.filter((node) => node !== UNKNOWN);
  return combined('intersection', known, UNKNOWN);
}

function isLongUnion(node: TypeNode): boolean {
  if (typeof node === 'string' || node.kind !== 'union') return false;
  const names = node.parts.filter((part) => typeof part === 'string');
  return names.join(' | ').length > MAX_INLINE_UNION_LENGTH;
}

function writeOperand(writer: CodeBlockWriter, node: TypeNode): void {
  if (!isKind(node, 'union') && !isKind(node, 'intersection')) {
    writeType(writer, node);
    return;
  }
  writer.write('(');
  writeType(writer, node);
  if (isLongUnion(node)) writer.newLine();
  writer.write(')');
}

function writeParts(writer: CodeBlockWriter, parts: TypeNode[], separator: string): void {
  parts.forEach((part, index) => {
    if (index > 0) writer.write(separator);
    writeOperand(writer, part);
  });
}

function writeUnionLines(writer: CodeBlockWriter, parts: TypeNode[]): void {
  const level = writer.getIndentationLevel();
  writer.setIndentationLevel(level + 1);
  for (const part of parts) writeOperand(writer.newLine().write('| '), part);
  writer.setIndentationLevel(level);
}

function writeObject(writer: CodeBlockWriter, { members, rest }: ObjectNode): void {
  if (members.length === 0 && rest === undefined) {
    writer.write('{}');
    return;
  }
  writer.inlineBlock(() => {
    for (const { name, type, optional, readonly, documentation } of members) {
      writeDocumentation(writer, documentation);
      writeTyped(writer, `${readonly ? 'readonly ' : ''}${memberName(name)}${optional ? '?' : ''}:`, type);
    }
    if (rest !== undefined) writeTyped(writer, '[key: string]:', rest);
  });
}

function writeType(writer: CodeBlockWriter, node: TypeNode): void {
  if (typeof node === 'string') writer.write(node);
  else if (node.kind === 'object') writeObject(writer, node);
  else if (node.kind === 'array') {
    writeOperand(writer, node.item);
    writer.write('[]');
  } else if (isLongUnion(node)) writeUnionLines(writer, node.parts);
  else writeParts(writer, node.parts, node.kind === 'union' ? ' | ' : ' & ');
}

function writeTyped(writer: CodeBlockWriter, head: string, node: TypeNode): void {
  writer.write(isLongUnion(node) ? head : `${head} `);
  writeType(writer, node);
  writer.write(';').newLine();
}

export function writeInterface(
  writer: CodeBlockWriter,
  name: string,
  node: ObjectNode,
  bases: string[] = [],
): void {
  const heritage = bases.length > 0 ? ` extends ${bases.join(', ')}` : '';
  const head = `export interface ${name}${heritage} `;
  if (bases.length === 0 || head.length < LINE_WIDTH) writer.write(head);
  else if (heritage.length < LINE_WIDTH) writer.write(`export interface ${name}\n ${heritage} `);
  else writer.write(`export interface ${name}\n  extends ${bases.join(',\n    ')} `);
  writeObject(writer, node);
  writer.newLine();
}

/** An interface where the type can be one, else an alias. */
export function writeDeclaration(writer: CodeBlockWriter, name: string, node: TypeNode): void {
  if (typeof node !== 'string' && node.kind === 'object') writeInterface(writer, name, node);
  else writeTyped(writer, `export type ${name} =`, node);
}
