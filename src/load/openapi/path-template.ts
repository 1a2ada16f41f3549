import type { Parameter } from '../../model/api.ts';
import type { Location } from '../../model/location.ts';
import type { Diagnostics } from '../diagnostics.ts';

/** `parameters` with exactly one path parameter for each `{name}` in `path`. */
export function fitToTemplate(
  path: string,
  parameters: Parameter[],
  location: Location,
  diagnostics: Diagnostics,
): Parameter[] {
  const unfilled = new Set(namesIn(path));
  const strays = parameters.filter(
    (parameter) => parameter.in === 'path' && !unfilled.delete(parameter.name),
  );
  if (unfilled.size === 0 && strays.length === 0) return parameters;

  // In `/search?q={q}`, the query parameter describes the value.
  const namesInQuery = new Set(namesIn(path.replace(/^[^?]*/, '')).filter((name) => unfilled.has(name)));
  const inQuery = parameters.filter(
    (parameter) => parameter.in === 'query' && namesInQuery.has(parameter.name),
  );
  const misplaced = new Set([...inQuery, ...strays]);
  const kept = parameters.filter((parameter) => !misplaced.has(parameter));
  const byBareName = new Map([...misplaced].map((parameter) => [bare(parameter.name), parameter]));

  const added = [...unfilled].map((name): Parameter => {
    const declared = byBareName.get(bare(name));
    if (declared) misplaced.delete(declared);
    else diagnostics.warn(location, `No parameter is declared for {${name}}. It is taken as a string.`);
    const { schema = { type: 'string' }, description, extensions = {} } = declared ?? {};
    return {
      name,
      in: 'path',
      required: true,
      schema,
      ...(description && { description }),
      extensions,
      location,
    };
  });
  for (const { name } of misplaced) {
    diagnostics.warn(location, `Path parameter "${name}" is not in the path, so it is left out.`);
  }
  return [...kept, ...added];
}

function namesIn(template: string): string[] {
  return template.match(/(?<=\{)[^{}]+(?=\})/g) ?? [];
}

/** Without case, or the marks of `{+path}`, `{proxy+}`, `{*rest}` and `{id:\d+}`. */
function bare(name: string): string {
  return name.toLowerCase().replace(/[:=].*|[\s+*_-]/g, '');
}
