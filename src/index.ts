// What the package exports. None of it boots anything, or reads or writes a file of the user's.

import { parseLabFile } from './config/labfile/index.js';
import { ProblemsError } from './config/labfile/problem.js';
import { type Planned, planLab } from './config/plan/index.js';
import type { SourceName } from './config/plan/plan.js';
import type { ProviderName } from './config/providers.js';
import { type RenderedFiles, renderLab } from './config/render/index.js';

export type { Problem } from './config/labfile/problem.js';
export type { Plan, PlannedNetwork, PlannedNode } from './config/plan/plan.js';
export type { Confidence, Evidence, Finding } from './diagnosis/causes/finding.js';
export { type Explanation, explain } from './diagnosis/explain/index.js';
export type { Planned, ProviderName, RenderedFiles, SourceName };
export { ProblemsError };

export interface Options {
  /** The file name of the text. It names the lab, and paths in the text are relative to its folder. */
  file?: string;
  /** By default, the lab must be valid for every provider. */
  provider?: ProviderName;
  source?: SourceName;
}

/** The address plan for a lab file's text, with every problem in it. */
export function plan(text: string, { file = 'lab.yaml', provider, source }: Options = {}): Planned {
  return planLab(parseLabFile(text, file), { provider, source });
}

/** Every generated file, by its path. Throws a ProblemsError if the plan has problems. */
export function render(text: string, options: Options = {}): RenderedFiles {
  const planned = plan(text, options);
  if (planned.problems.length > 0) throw new ProblemsError(planned.problems, options.file ?? 'lab.yaml');
  return renderLab(planned.plan);
}
