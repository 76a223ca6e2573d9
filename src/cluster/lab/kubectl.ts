import path from 'node:path';
import { hostKubectl } from '../../artifacts/bundle/index.js';
import { hostLacks } from '../../util/errors.js';
import type { Lab } from './lab.js';

/** The bundle's kubectl, set up to use the lab and not to change ~/.kube. */
export function kubectlFor(lab: Lab): { program: string; env: Record<string, string> } {
  if (!lab.bundle)
    throw hostLacks(`The cache has no kubectl for ${lab.name}.`, `To download it, run \`lab up ${lab.name}\`.`);
  const env = { KUBECONFIG: lab.kubeconfig, KUBECACHEDIR: path.join(lab.dir, 'kubectl-cache') };
  return { program: hostKubectl(lab.bundle), env };
}
