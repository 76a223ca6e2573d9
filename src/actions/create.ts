import { mkdir, rename } from 'node:fs/promises';
import { fillBundle } from '../bundle/index.js';
import type { HostCheck } from '../host/host-check.js';
import { hardwareVirtualization } from '../host/virtualization.js';
import { Lab } from '../lab/lab.js';
import { labDir, labId, writeState } from '../lab/state.js';
import type { LabFile } from '../labfile/index.js';
import type { ProviderName, SourceName } from '../plan/plan.js';
import type { Progress } from '../support/progress.js';
import { count } from '../support/text.js';
import { examineHost, prepareHost } from './doctor.js';
import { soundPlan } from './planning.js';

export interface NewLab {
  file: LabFile;
  provider: ProviderName;
  source: SourceName;
  offline: boolean;
  machinesOnly: boolean;
  /** Where choosing the provider has just made them. They start Vagrant, which takes seconds. */
  providerChecks?: HostCheck[];
}

const EMULATED_PATIENCE = 10;

/** The lab comes to exist only once the host is ready and the bundle is full, so a refusal leaves nothing behind. */
export async function createLab(
  { file, provider, source, offline, machinesOnly, providerChecks }: NewLab,
  progress: Progress,
): Promise<Lab> {
  const id = labId(file.name);
  const plan = await soundPlan(file, { provider, source, id });
  progress.say(
    `${plan.name}: Kubernetes ${plan.kubernetes} on ${count(plan.nodes.length, 'node')}, ` +
      `provider ${provider}, source ${source}${offline ? ', offline' : ''}.`,
  );
  await prepareHost((again) => examineHost(plan, again ? undefined : providerChecks), progress);
  const bundle = machinesOnly ? undefined : await fillBundle(plan, offline, progress);
  const isEmulated = provider !== 'container' && !(await hardwareVirtualization());

  const draft = labDir(`.${file.name}`);
  await mkdir(draft, { recursive: true, mode: 0o700 });
  await writeState(draft, {
    version: 1,
    id,
    provider,
    source,
    offline,
    spec: file.spec,
    kubernetes: plan.kubernetes,
    forwards: [],
    bundle: bundle?.id,
    patience: isEmulated ? EMULATED_PATIENCE : 1,
    snapshots: [],
  });
  await rename(draft, labDir(file.name));
  return Lab.open(file.name);
}
