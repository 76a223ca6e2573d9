import { allPassed } from '../../cluster/checks/index.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { labExists } from '../../cluster/lab/state.js';
import type { LabFile } from '../../config/labfile/index.js';
import { planLab } from '../../config/plan/index.js';
import { type Scenario, unmetNeedOf } from '../../teaching/scenarios/scenario.js';
import { badInput } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { unhealthyLabError } from './break.js';
import { bringUp } from './bring-up.js';
import { decideNewLab, openOrCreate, type UpRequest } from './up.js';

/** A lab from the file, or with the built-in network where the file's images are not available. Hold its lock. */
export async function labFor(file: LabFile, scenario: Scenario, request: UpRequest, progress: Progress): Promise<Lab> {
  if (labExists(file.name)) {
    throw badInput(
      `The lab ${file.name} exists.`,
      `Use it with --lab ${file.name}, remove it with \`lab destroy ${file.name}\`, or make another with --name.`,
    );
  }
  const builtIn =
    file.spec.cni !== 'vxlan' && scenario.cnis.includes('vxlan')
      ? [{ ...file, spec: { ...file.spec, cni: 'vxlan' as const } }]
      : [];
  const fresh = await decideNewLab([file, ...builtIn], request, progress);
  const refusal = unmetNeedOf(scenario, planLab(fresh.file, fresh).plan);
  if (refusal)
    throw badInput(
      `${scenario.id} cannot be reproduced with the ${fresh.provider} provider and the ${fresh.source} source.`,
      `It ${refusal}.`,
    );
  if (fresh.file.spec.cni !== file.spec.cni)
    progress.say(`The images of ${file.spec.cni} are not available, so lab uses the built-in vxlan.`);
  return openOrCreate({ name: file.name, fresh }, request, progress);
}

/** A symptom means something only in a lab that worked before, or that has a mistake on purpose. */
export async function bringUpForFault(lab: Lab, progress: Progress): Promise<void> {
  const checks = await bringUp(lab, progress);
  if (allPassed(checks) || lab.state.spec.deliberate?.length) return;
  throw unhealthyLabError(lab);
}
