import type { Parameter } from '../../model/api.ts';
import type { Location } from '../../model/diagnostic.ts';
import type { Diagnostics } from '../diagnostics.ts';

/** `parameters` with exactly one path parameter for each `{name}` in `path`. */
export function fitToTemplate(
  path: string,
  parameters: Parameter[],
  location: Location,
  diagnostics: Diagnostics,
): Parameter[] {
  const unfilled = new Set(path.match(/(?<=\{)[^{}]+(?=\})/g));
  const strays = parameters.filter(
    (parameter) => parameter.in === 'path' && !unfilled.delete(parameter.name),
  );
  if (unfilled.size === 0 && strays.length === 0) return parameters;

  const fitted = parameters.filter((parameter) => !strays.includes(parameter));
  for (const name of unfilled) {
    const alike = (parameter: Parameter) => bare(parameter.name) === bare(name);
    const stray = strays.find(alike);
    if (stray) strays.splice(strays.indexOf(stray), 1);
    // In `/search?q={q}`, the query parameter describes the value.
    const inQuery = path.indexOf(`{${name}}`) > path.search(/\?|$/);
    const declared =
      stray ?? fitted.find((parameter) => inQuery && parameter.in === 'query' && alike(parameter));
    if (declared && !stray) fitted.splice(fitted.indexOf(declared), 1);
    if (!declared)
      diagnostics.warn(location, `No parameter is declared for {${name}}. It is taken as a string.`);

    const { schema = { type: 'string' }, description, extensions = {} } = declared ?? {};
    const added: Parameter = { name, in: 'path', required: true, schema, extensions, location };
    fitted.push(description ? { ...added, description } : added);
  }
  for (const { name } of strays) {
    diagnostics.warn(location, `Path parameter "${name}" is not in the path, so it is left out.`);
  }
  return fitted;
}

/** Without case, or the marks of `{+path}`, `{proxy+}`, `{*rest}` and `{id:\d+}`. */
function bare(name: string): string {
  return name.toLowerCase().replace(/[:=].*|[\s+*_-]/g, '');
}
