import type { OperationPlan } from '../../runtime/plan/operation.ts';
import type { ParameterPlan } from '../../runtime/plan/request.ts';
import { shortHash } from '../hash.ts';
import { NameScope, pascalCase } from './names.ts';

/** A piece is easier to read where it is used, so it moves only when that saves this many characters. */
const MIN_SAVING = 360;
const REFERENCE_LENGTH = 30;

type Piece =
  | { role: 'Parameter'; value: ParameterPlan }
  | { role: 'Body' | 'Reply' | 'Collection' | 'Query'; value: object };

/** A part of a descriptor that many operations have in common. Its type is its role with `Plan` added. */
export type SharedPiece = Piece & { name: string };

export interface SharedPieces {
  all: SharedPiece[];
  /** By the identity of each use. */
  byValue: Map<object, SharedPiece>;
}

interface Candidate {
  piece: Piece;
  /** What it is about, to name it by. */
  subject: string;
  uses: object[];
}

function piecesOf({ parameters = [], body, reply, collection, query }: OperationPlan): [Piece, string][] {
  const pieces = parameters.map((value): [Piece, string] => [{ role: 'Parameter', value }, value.name]);
  pieces.push([{ role: 'Reply', value: reply }, reply.schema?.$ref ?? reply.format]);
  if (body) pieces.push([{ role: 'Body', value: body }, body.schema.$ref ?? body.format]);
  if (collection) {
    pieces.push([{ role: 'Collection', value: collection }, collection.rowSchema?.$ref ?? 'common']);
  }
  if (query) pieces.push([{ role: 'Query', value: query }, 'common']);
  return pieces;
}

/** The parameters, bodies and replies that are worth writing once. */
export function findSharedPieces(operations: OperationPlan[]): SharedPieces {
  const candidates = new Map<string, Candidate>();
  for (const [piece, subject] of operations.flatMap(piecesOf)) {
    const key = piece.role + JSON.stringify(piece.value);
    const known = candidates.get(key);
    if (known) known.uses.push(piece.value);
    else candidates.set(key, { piece, subject, uses: [piece.value] });
  }
  const worthSharing = [...candidates]
    .filter(([key, { uses }]) => (uses.length - 1) * (key.length - REFERENCE_LENGTH) >= MIN_SAVING)
    .sort(([, a], [, b]) => b.uses.length - a.uses.length);

  const scope = new NameScope();
  const plainNames = new Set<string>();
  const shared: SharedPieces = { all: [], byValue: new Map() };
  for (const [key, { piece, subject, uses }] of worthSharing) {
    const plain = pascalCase(subject, 'The') + piece.role;
    // Namesakes are told apart by content: numbers would all shift when one is added.
    const name = scope.claim(plainNames.has(plain) ? `${plain}_${shortHash(key, 4)}` : plain);
    plainNames.add(plain);
    const named = { ...piece, name };
    shared.all.push(named);
    for (const use of uses) shared.byValue.set(use, named);
  }
  shared.all.sort((a, b) => (a.name < b.name ? -1 : 1));
  return shared;
}
