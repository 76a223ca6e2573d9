import type { Lab } from '../../cluster/lab/lab.js';
import { storedLabFile } from '../../cluster/lab/state.js';
import type { LabFile } from '../../config/labfile/index.js';
import { type Planned, planLab } from '../../config/plan/index.js';
import type { Plan } from '../../config/plan/plan.js';

/** The lab with the pod range of a scenario's lab file. */
export function planWithMistake(lab: Lab, mistake: LabFile): Plan {
  return withPodRange(lab, mistake.spec.network.pods).plan;
}

/** The lab with a pod range that works, also where it was made with one that does not. */
export function correctPlanOf(lab: Lab): Plan {
  const [mistake] = deliberateOverlaps(lab);
  return mistake ? withPodRange(lab, String(mistake.suggestion)).plan : lab.plan;
}

/** The overlaps of its pod range that the lab was made with on purpose. */
export function deliberateOverlaps(lab: Lab): Planned['deliberate'] {
  const { deliberate } = withPodRange(lab, lab.state.spec.network.pods);
  return deliberate.filter(({ id, path }) => id.endsWith('-overlap') && path.join('.') === 'network.pods');
}

function withPodRange({ name, state }: Lab, pods: string): Planned {
  const spec = { ...state.spec, network: { ...state.spec.network, pods } };
  return planLab(storedLabFile(name, { ...state, spec }), state);
}
