import { renderTemplate } from '../../util/template.js';
import { CNIS } from '../cni/index.js';
import { guestOf } from '../guests.js';
import type { Plan, PlannedNode } from '../plan/plan.js';
import { traitsOf } from '../providers.js';
import { renderSeed } from './cloud-init.js';
import { renderSetupFile, setupFileName, setupMethodOf, VAGRANT_PUBLIC_KEY } from './first-boot.js';
import { renderIgnition } from './ignition.js';
import { kubeadmAction, renderKubeadm } from './kubeadm.js';
import { renderInstallScript, renderReadme } from './manual-steps.js';
import { renderVagrantfile } from './vagrantfile.js';
import { viewOf } from './view.js';

/** Contents by path, with forward slashes. */
export type RenderedFiles = Record<string, string | Buffer>;

/** Every generated file of a lab. The same plan gives the same bytes, and none of them is a secret. */
export function renderLab(plan: Plan): RenderedFiles {
  const { manifest, upstreamManifest } = CNIS[plan.cni];
  // A lab of containers also gets a Vagrantfile, with the settings that its nodes would have as VMs.
  const asVms: Plan = { ...plan, provider: traitsOf(plan).vagrantProvider };
  // Vagrant replaces its public key only for the user that it logs in as. On a box, that is the box's own.
  const authorizedKey = setupMethodOf(asVms) === 'script' ? undefined : VAGRANT_PUBLIC_KEY;
  const perNode = plan.nodes.flatMap((node) => {
    const setupFile = renderSetupFile(asVms, node, { authorizedKey });
    const files = { ...renderNodeFiles(plan, node), [setupFileName(asVms, node)]: setupFile };
    return Object.entries(files).map(([name, content]) => [`nodes/${node.name}/${name}`, content]);
  });
  return {
    Vagrantfile: renderVagrantfile(asVms),
    'README.md': renderReadme(asVms, asVms.provider !== plan.provider),
    'install.sh': renderInstallScript(plan),
    ...Object.fromEntries(perNode),
    ...(manifest && {
      [`manifests/${plan.cni}${upstreamManifest ? '/kustomization' : ''}.yaml`]: renderTemplate(manifest, viewOf(plan)),
    }),
  };
}

/** A node's settings, in readable formats. */
export function renderNodeFiles(plan: Plan, node: PlannedNode): RenderedFiles {
  return {
    ...(guestOf(plan).usesIgnition ? { [`${node.name}.ign`]: renderIgnition(plan, node) } : renderSeed(plan, node)),
    [`kubeadm-${kubeadmAction(plan, node)}.yaml`]: renderKubeadm(plan, node),
  };
}
