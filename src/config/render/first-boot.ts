import { renderTemplate } from '../../util/template.js';
import { boxOf } from '../boxes.js';
import { guestOf } from '../guests.js';
import type { Plan, PlannedNode } from '../plan/plan.js';
import { renderSeed } from './cloud-init.js';
import { renderIgnition } from './ignition.js';
import { isoImage } from './iso9660.js';
import { type Credentials, describeNode, type NodeFile } from './node-setup.js';
import { offlineScript } from './offline.js';
import { viewOf } from './view.js';

/** Vagrant includes the private key, and replaces the pair when it first logs in. */
export const VAGRANT_PUBLIC_KEY =
  'ssh-rsa AAAAB3NzaC1yc2EAAAABIwAAAQEA6NF8iallvQVp22WDkTkyrtvp9eWW6A8YVr+kz4TjGYe7gHzIw+niNltGEFHzD8+v1I2YJ6oXevct1YeS0o9HZyN1Q9qgCgzUFtdOKLv6IedplqoPkcmF0aYet2PkEDo3MlTBckFXPITAMzF8dJSIFo9D8HfdOV0IAdx4O7PtixWKn5y2hMNG0zQPyUecp4pzC6kivAIhyfHilFR61RGL+GPXQ2MWZWFYbAGjyiYJnAmCP3NOTd0jMZEnDkbUvxhMmBYSdETk1rRgm+R4LOzFUGaHqHDLKLX+FIPKcF96hrucXzcWyLbIbEgE98OHlnVYCzRdK8jlqm8tehUc9c9WhQ== vagrant insecure public key';

/** How a VM gets its settings: from a CD, from QEMU's firmware, or from a script that Vagrant runs over SSH. */
export type SetupMethod = 'seed' | 'firmware' | 'script';

export function setupMethodOf(plan: Plan): SetupMethod {
  // A box may have no cloud-init, or a disabled one, or no controller for a CD. Every box has SSH.
  if (boxOf(plan, 'amd64').madeFrom === 'box') return 'script';
  return guestOf(plan).usesIgnition ? 'firmware' : 'seed';
}

/** The name of the file that holds the settings, in the node's folder. */
export function setupFileName(plan: Plan, node: PlannedNode): string {
  return { seed: 'seed.iso', firmware: `${node.name}.ign`, script: 'setup.sh' }[setupMethodOf(plan)];
}

export function renderSetupFile(plan: Plan, node: PlannedNode, credentials: Credentials): string | Buffer {
  const setupMethod = setupMethodOf(plan);
  if (setupMethod === 'seed') return isoImage('cidata', renderSeed(plan, node, credentials));
  if (!guestOf(plan).usesIgnition) return renderSetupScript(plan, node, credentials);
  const ignition = renderIgnition(plan, node, credentials);
  return setupMethod === 'firmware' ? ignition : renderTemplate('vagrant/flatcar-setup.sh', { ignition });
}

function renderSetupScript(plan: Plan, node: PlannedNode, { authorizedKey, hostKey, offline }: Credentials): string {
  const view = viewOf(plan, node);
  const setup = describeNode(plan, node);
  const file = (path: string, content: string, mode: NodeFile['mode']): NodeFile => ({ path, content, mode });
  const files = [
    ...setup.files,
    file('/opt/lab/cluster-nic', renderTemplate('vagrant/cluster-nic.sh', view), '0755'),
    file('/etc/systemd/system/lab-cluster-nic.service', renderTemplate('vagrant/cluster-nic.service', view), '0644'),
    file(`/etc/sudoers.d/${setup.user}`, `${setup.user} ALL=(ALL) NOPASSWD:ALL\n`, '0440'),
    file(`/home/${setup.user}/.ssh/authorized_keys`, authorizedKey ? `${authorizedKey}\n` : '', '0600'),
  ];
  if (hostKey) {
    files.push(
      file('/etc/ssh/ssh_host_ed25519_key', hostKey.private, '0600'),
      file('/etc/ssh/ssh_host_ed25519_key.pub', `${hostKey.public}\n`, '0644'),
    );
  }
  return renderTemplate('vagrant/setup.sh', { ...view, setup, files, goOffline: offline && offlineScript(plan, true) });
}
