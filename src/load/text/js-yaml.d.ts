// What js-yaml 4 has and its published types lack.
import 'js-yaml';

declare module 'js-yaml' {
  export const types: Record<'int' | 'float' | 'bool' | 'merge', Type>;

  interface LoadOptions {
    maxDepth?: number;
    maxTotalMergeKeys?: number;
  }
}
