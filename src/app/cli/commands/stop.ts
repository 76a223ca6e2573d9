import { pausedNotice } from '../../../cluster/lab/power.js';
import { destroy as destroyLab } from '../../actions/destroy.js';
import { halt as haltLab } from '../../actions/halt.js';
import { pause as pauseLab, resume as resumeLab } from '../../actions/pause.js';
import type { LabChoice } from '../../actions/with-lab.js';
import { contextFrom } from '../context.js';
import type { Result } from '../result.js';

export async function pause(args: LabChoice): Promise<Result> {
  const lab = await pauseLab(args, contextFrom());
  return { json: { ok: true, lab }, text: pausedNotice(lab).join(' ') };
}

export async function resume(args: LabChoice): Promise<Result> {
  const lab = await resumeLab(args, contextFrom());
  return { json: { ok: true, lab }, text: `${lab} is running.` };
}

export async function halt(args: LabChoice): Promise<Result> {
  const lab = await haltLab(args, contextFrom());
  return { json: { ok: true, lab }, text: `${lab} is halted. \`lab up ${lab}\` starts it again.` };
}

export async function destroy(args: LabChoice & { yes?: boolean }): Promise<Result> {
  const lab = await destroyLab(args, contextFrom(args));
  return { json: { ok: true, lab }, text: `${lab} is destroyed.` };
}
