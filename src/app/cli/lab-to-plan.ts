import { findLabFile } from '../../cluster/lab/find.js';
import { labExists, readState } from '../../cluster/lab/state.js';
import type { LabFile } from '../../config/labfile/index.js';
import type { Environment } from '../../config/plan/environment.js';
import { withImageOverrides } from '../actions/planning.js';
import { type Arguments, choicesOf } from './options.js';

/** An existing lab is planned as it was made, unless a flag asks for something else. */
export async function labToPlan(args: Arguments): Promise<{ file: LabFile; environment: Environment }> {
  const { lab = 'flannel-3node', image = [] } = args;
  const file = withImageOverrides(await findLabFile(lab), image);
  if (!labExists(lab)) return { file, environment: choicesOf(args) };
  const state = await readState(lab);
  const { provider = state.provider, source = state.source } = args;
  const isAsMade = provider === state.provider && source === state.source;
  return { file, environment: isAsMade ? state : { id: state.id, provider, source } };
}
