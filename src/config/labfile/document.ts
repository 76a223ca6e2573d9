import type * as z from 'zod';
import { ProblemsError, withLineNumber } from './problem.js';
import { type Format, shapeProblems } from './validate.js';
import { parseYaml } from './yaml.js';

/** Parses a YAML file that must match a schema. Reports all problems at once, each with its line. */
export function parseDocument<T>(text: string, label: string, schema: z.ZodType<T>, format: Format): T {
  const yaml = parseYaml(text);
  if (yaml.problems.length > 0) throw new ProblemsError(yaml.problems, label);
  const parsed = schema.safeParse(yaml.value);
  if (parsed.success) return parsed.data;
  const problems = shapeProblems(parsed.error, yaml.value, format).map((problem) => withLineNumber(problem, yaml));
  throw new ProblemsError(problems, label);
}
