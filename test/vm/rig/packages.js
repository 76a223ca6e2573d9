import { Reporter } from '../../../dist/app/cli/reporter.js';
import { fillBundle } from '../../../dist/artifacts/bundle/index.js';
import { ensureRootImage } from '../../../dist/artifacts/bundle/root-image.js';
import { lacking } from '../../helpers/host.js';
import { planOf } from '../../helpers/plans.js';

export const noPackages = lacking('micromamba');

/** Fills the user's cache with what the rehearsal serves. The rig itself can download nothing. */
export async function preparePackages() {
  if (noPackages) return;
  await fillBundle(planOf('cni: vxlan', { source: 'packages' }), true, new Reporter());
  await ensureRootImage('packages', true, new Reporter());
}
