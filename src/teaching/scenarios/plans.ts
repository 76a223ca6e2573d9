import type { Lab } from '../../cluster/lab/lab.js';
import { storedLabFile } from '../../cluster/lab/state.js';
import type { LabFile } from '../../config/labfile/index.js';
import { type Planned, planLab } from '../../config/plan/index.js';
import type { Plan } from '../../config/plan/plan.js';

/** The lab with the pod range of a scenario's lab file. */
export function planWithMistake(lab: Lab, mistake: LabFile): Plan {
  return withPodRange(lab, mistake.spec.network.pods).plan;
}

/** The lab with a pod range that works, even if the lab was created with a wrong one. */
export function correctPlanOf(lab: Lab): Plan {
  const [mistake] = deliberateOverlaps(lab);
  return mistake ? withPodRange(lab, String(mistake.suggestion)).plan : lab.plan;
}

/** The overlaps of the pod range that the lab file marks as deliberate. */
export function deliberateOverlaps(lab: Lab): Planned['deliberate'] {
  const { deliberate } = withPodRange(lab, lab.state.spec.network.pods);
  return deliberate.filter(({ id, path }) => id.endsWith('-overlap') && path.join('.') === 'network.pods');
}

function withPodRange({ name, state }: Lab, pods: string): Planned {
  const spec = { ...state.spec, network: { ...state.spec.network, pods } };
  return planLab(storedLabFile(name, { ...state, spec }), state);
}
