import type { Plan } from '../plan/plan.js';
import { Range } from '../plan/range.js';
import { packageFile } from '../support/paths.js';
import { renderFile } from './template.js';

export function renderVagrantfile(plan: Plan): string {
  return renderFile(packageFile('Vagrantfile.hbs'), { ...plan, netmask: Range.of(plan.network.nodes).netmask });
}
