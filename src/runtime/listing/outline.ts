import { flatten } from '../schema/flatten.ts';
import type { Schema, SchemaSource } from '../schema/schema.ts';
import { clip } from '../words.ts';
import { allowsNull, type Choice, choicesOf, type Direction, fieldsOf, isFile, unite } from './choices.ts';
import { foldNote } from './fold-notes.ts';
import { distinctValues, listedKeywords } from './keywords.ts';
import { plainText, sentenceJoin } from './plain-text.ts';

export interface OutlineOptions {
  schemas: SchemaSource;
  direction: Direction;
  /** What may be unfolded, as JSON, but the root's own fields always are. Notes on the rest take up to half as much. */
  maxChars: number;
  /** The longest description of one field. */
  descriptionChars: number;
}

export interface Outline {
  schema: Schema;
  /** The dotted paths whose fields or values are left out, outermost first. */
  folded: string[];
}

/** Where a schema stands in the outline. */
interface Place {
  path: string[];
  /** The fields and items of the schemas around it, by which recursion shows. */
  enclosing: unknown[];
}

/** Part of the outline that is only a type so far. */
interface Fold extends Place {
  choice: Choice;
  listed: Schema;
}

/** Some clients refuse schemas nested more than ten deep, counting arrays and unions. */
const MOST_DEPTH = 6;
const MOST_OBJECT_CHOICES = 6;
const SHORT_ENUM_CHARS = 300;
const FOLD_NOTE_CHARS = 120;
const RECURSION_NOTE = 'Recursive: shaped like the value that holds it.';
/** Shorter descriptions are tried in turn until the fields of the root's fields, such as a body's, fit. */
const DESCRIPTION_SHARES = [1, 0.4, 0.2, 0];

/**
 * A schema as clients take it: self-contained, finite and within a budget. It unfolds from the outside in, so
 * its cost follows the budget and not the schema. What stays folded accepts any content.
 */
export function outline(schema: Schema, options: OutlineOptions): Outline {
  const attempt = (share: number) => {
    const descriptionChars = Math.floor(options.descriptionChars * share);
    return new Outliner({ ...options, descriptionChars }).run(schema);
  };
  let fullest: Outline | undefined;
  for (const share of DESCRIPTION_SHARES) {
    const { cramped, ...result } = attempt(share);
    if (!cramped) return result;
    if (share > 0) fullest = result;
  }
  // No description is short enough to make room, so there is nothing to gain by dropping them.
  return fullest as Outline;
}

class Outliner {
  readonly #options: OutlineOptions;
  readonly #queue: Fold[] = [];
  #roomForNotes: number;

  constructor(options: OutlineOptions) {
    this.#options = options;
    this.#roomForNotes = options.maxChars / 2;
  }

  run(root: Schema): Outline & { cramped: boolean } {
    const schema = this.#sketch(root, { path: [], enclosing: [] });
    const folded = new Set<string>();
    let room = this.#options.maxChars;
    let cramped = false;
    // Unfolding adds to the queue, and the loop goes on to what it added.
    for (const fold of this.#queue) {
      if (fold.enclosing.includes(contentOf(fold.choice))) {
        fold.listed.description = sentenceJoin(fold.listed.description, RECURSION_NOTE);
        continue;
      }
      const isRoot = fold.path.length === 0 && fold.enclosing.length <= 1;
      const isTooDeep = fold.enclosing.length >= MOST_DEPTH;
      const cost = isTooDeep ? undefined : this.#unfold(fold, isRoot ? Number.POSITIVE_INFINITY : room);
      room -= cost ?? 0;
      if (cost === undefined) {
        folded.add(fold.path.join('.'));
        this.#summarise(fold);
      }
      const isOuter = fold.path.length <= 1 && !fold.choice.enum && !isTooDeep;
      if (isOuter && (cost === undefined || room < 0)) cramped = true;
    }
    return { schema, folded: [...folded], cramped };
  }

  /** A schema's types and description. Its content joins the queue. */
  #sketch(schema: Schema, place: Place): Schema {
    const { schemas, direction } = this.#options;
    const flat = flatten(schema, schemas);
    const choices = fewObjects(choicesOf(schema, schemas, direction));
    const branches = choices.map((choice) => this.#sketchChoice(choice, place));
    const listed = joinBranches(branches, allowsNull(schema, schemas));

    const source = flat.description ?? (choices.length === 1 ? choices[0]?.description : undefined);
    const description = sentenceJoin(
      flat.deprecated && 'Deprecated.',
      this.#describe(source, place),
      choices.some((choice) => isFile(choice) && choice.description !== source) && 'Give text or base64.',
      // As a keyword, some clients would send it unasked.
      isWorthStating(flat.default) && `Default: ${clip(JSON.stringify(flat.default), 60)}.`,
    );
    if (description) listed.description = description;
    return listed;
  }

  #describe(text: string | undefined, { path }: Place): string {
    const { descriptionChars } = this.#options;
    const description = plainText(text, path.length > 2 ? descriptionChars / 2 : descriptionChars);
    return lettersOf(description) === lettersOf(path.at(-1) ?? '') ? '' : description;
  }

  #sketchChoice(choice: Choice, place: Place): Schema {
    const listed = listedKeywords(choice);
    if (choice.type === 'array') listed.items = {};
    if (choice.enum && JSON.stringify(choice.enum).length <= SHORT_ENUM_CHARS) {
      listed.enum = distinctValues(choice.enum);
    } else if (choice.type === 'array' && this.#canEnter(choice, place)) {
      const items = choice.prefixItems
        ? { anyOf: [...choice.prefixItems, choice.items ?? []].flat() }
        : choice.items;
      listed.items = this.#sketch(items ?? {}, {
        ...place,
        enclosing: [...place.enclosing, contentOf(choice)],
      });
    } else if (contentOf(choice)) {
      this.#queue.push({ ...place, choice, listed });
    }
    return listed;
  }

  #canEnter(choice: Choice, { enclosing }: Place): boolean {
    return enclosing.length < MOST_DEPTH && !enclosing.includes(contentOf(choice));
  }

  /** Lists a fold's content and gives its cost, unless that is more than `room`. */
  #unfold(fold: Fold, room: number): number | undefined {
    if (room <= 0) return undefined;
    const queued = this.#queue.length;
    const content = fold.choice.enum ? { enum: distinctValues(fold.choice.enum) } : this.#fields(fold, room);
    const cost = content && JSON.stringify(content).length;
    if (cost === undefined || cost > room) {
      this.#queue.length = queued;
      return undefined;
    }
    Object.assign(fold.listed, content);
    return cost;
  }

  #fields({ choice, path, enclosing }: Fold, room: number): Schema | undefined {
    const { schemas, direction } = this.#options;
    const inside = [...enclosing, contentOf(choice)];
    const fields = new Map<string, Schema>();
    let cost = 0;
    for (const [name, field] of fieldsOf(choice, schemas, direction)) {
      const listed = this.#sketch(field, { path: [...path, name], enclosing: inside });
      cost += name.length + JSON.stringify(listed).length;
      if (cost > room) return undefined;
      fields.set(name, listed);
    }

    const content: Schema = fields.size > 0 ? { properties: Object.fromEntries(fields) } : {};
    const required = [...new Set(choice.required)].filter((name) => fields.has(name));
    if (required.length > 0) content.required = required;
    const others = choice.additionalProperties;
    if (typeof others === 'object' && fields.size === 0) {
      const listed = this.#sketch(others, { path, enclosing: inside });
      if (listed.type ?? listed.anyOf) content.additionalProperties = listed;
    }
    return content;
  }

  #summarise({ choice, listed, path }: Fold): void {
    if (this.#roomForNotes <= 0) return;
    const { schemas, direction } = this.#options;
    const isOuterObject = path.length <= 1 && !choice.enum;
    const note = foldNote(choice, schemas, direction, isOuterObject ? this.#roomForNotes : FOLD_NOTE_CHARS);
    if (note) listed.description = sentenceJoin(listed.description, note);
    this.#roomForNotes -= note.length;
  }
}

function contentOf(choice: Choice): unknown {
  const others = typeof choice.additionalProperties === 'object' ? choice.additionalProperties : undefined;
  if (choice.type === 'object') return choice.enum ?? choice.properties ?? others ?? choice.required;
  return choice.enum ?? (choice.type === 'array' ? (choice.prefixItems ?? choice.items) : undefined);
}

function fewObjects(choices: Choice[]): Choice[] {
  const objects = choices.filter((choice) => choice.type === 'object');
  if (objects.length <= MOST_OBJECT_CHOICES) return choices;
  return [unite(objects), ...choices.filter((choice) => choice.type !== 'object')];
}

/** A single branch is given back as the same object, because the queue may yet fill it in. */
function joinBranches(branches: Schema[], nullable: boolean): Schema {
  const [first = {}] = branches;
  if (branches.length === 0 || (branches.length === 1 && !nullable)) return first;
  return { anyOf: nullable ? [...branches, { type: 'null' }] : branches };
}

function isWorthStating(value: unknown): boolean {
  return (
    value !== undefined && value !== null && value !== '' && !(Array.isArray(value) && value.length === 0)
  );
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/^the |[\s._-]/g, '');
}
