import type { OperationPlan } from '../../runtime/plan/operation.ts';
import type { ParameterPlan } from '../../runtime/plan/request.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { wordSet, wordsOf } from '../../runtime/words.ts';
import { contentOf } from '../hash.ts';
import { NameScope, pascalCase } from './names.ts';

/** A piece is easier to read where it is used, so it moves only when that saves this many characters. */
const MIN_SAVING = 360;
const REFERENCE_LENGTH = 22;
const MAX_CLUES = 2;
const FILLER = wordSet('a an the of for to s id name unique identifier');

type Piece =
  | { role: 'Parameter'; value: ParameterPlan }
  | { role: 'Body' | 'Reply'; value: { format: string; schema?: Schema } }
  | { role: 'Collection'; value: { rowSchema?: Schema } }
  | { role: 'Query'; value: object };

/** A part of a descriptor that many operations have in common. Its type is its role with `Plan` added. */
export type SharedPiece = Piece & { name: string };

export interface SharedPieces {
  all: SharedPiece[];
  /** By the identity of each use. */
  byValue: Map<object, SharedPiece>;
}

interface Candidate {
  piece: Piece;
  uses: object[];
}

function piecesOf({ parameters = [], body, reply, collection, query }: OperationPlan): Piece[] {
  const pieces = parameters.map((value): Piece => ({ role: 'Parameter', value }));
  pieces.push({ role: 'Reply', value: reply });
  if (body) pieces.push({ role: 'Body', value: body });
  if (collection) pieces.push({ role: 'Collection', value: collection });
  if (query) pieces.push({ role: 'Query', value: query });
  return pieces;
}

function savingOf({ piece, uses }: Candidate): number {
  return (uses.length - 1) * (contentOf(piece.value).length - REFERENCE_LENGTH);
}

function schemaSubject(schema: Schema | undefined): string | undefined {
  return schema?.$ref ?? (schema?.items?.$ref && `${schema.items.$ref} list`);
}

/** What a piece is about, to name it by. */
function subjectOf({ role, value }: Piece): string {
  if (role === 'Parameter') return value.name;
  if (role === 'Collection') return schemaSubject(value.rowSchema) ?? 'common';
  return role === 'Query' ? 'common' : (schemaSubject(value.schema) ?? value.format);
}

/** A name for a piece whose plain one is taken. Never a number: those would all shift when one is added. */
function otherName(piece: Piece, plain: string, taken: Set<string>): string {
  const words = piece.role === 'Parameter' ? wordsOf(piece.value.description ?? '') : [];
  const subject = wordsOf(subjectOf(piece));
  const clues = words.filter((word) => !subject.includes(word) && !FILLER.has(word));
  // "id of the hook" gives `HookIdParameter`.
  const described = pascalCase([...clues, ...subject].join(' '), 'The') + piece.role;
  if (clues.length <= MAX_CLUES && !taken.has(described)) return described;
  return `${plain}_${contentOf(piece.value).hash.slice(0, 4)}`;
}

/** The parameters, bodies and replies that are worth writing once. */
export function findSharedPieces(operations: OperationPlan[]): SharedPieces {
  const candidates = new Map<string, Candidate>();
  for (const operation of operations) {
    for (const piece of piecesOf(operation)) {
      // A body and a reply can have the same content, but never the same type.
      const key = `${piece.role} ${contentOf(piece.value).hash}`;
      candidates.getOrInsert(key, { piece, uses: [] }).uses.push(piece.value);
    }
  }
  const worthSharing = [...candidates.values()]
    .filter((candidate) => savingOf(candidate) >= MIN_SAVING)
    .sort((a, b) => b.uses.length - a.uses.length);

  const scope = new NameScope();
  const taken = new Set<string>();
  const shared: SharedPieces = { all: [], byValue: new Map() };
  for (const { piece, uses } of worthSharing) {
    const plain = pascalCase(subjectOf(piece), 'The') + piece.role;
    const named = { ...piece, name: scope.claim(taken.has(plain) ? otherName(piece, plain, taken) : plain) };
    taken.add(named.name);
    shared.all.push(named);
    for (const use of uses) shared.byValue.set(use, named);
  }
  shared.all.sort((a, b) => (a.name < b.name ? -1 : 1));
  return shared;
}
