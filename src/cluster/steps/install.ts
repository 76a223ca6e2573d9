import { imageFile, UPSTREAM_MANIFEST } from '../../config/bundle-files.js';
import { CNIS } from '../../config/cni/index.js';
import { CNI_KUSTOMIZATION, CNI_MANIFEST } from '../../config/node-paths.js';
import type { Plan, PlannedImage, PlannedNode } from '../../config/plan/plan.js';
import { firewallToolsScript } from '../../config/render/node-setup.js';
import { BUNDLE_ON_NODE } from '../../machines/providers/provider.js';
import { shellQuote } from '../../util/text.js';
import { deliver } from './deliver.js';
import { copyCachedImagesScript, importAndCache } from './image-cache.js';
import { isFirstControlPlane, type Step, type StepContext } from './step.js';

export const CTR = 'ctr -n k8s.io';
export const IMPORT_IMAGE = `${CTR} images import --local`;
const IMAGE_SECONDS = 300;

export const installOnFirst: Step = {
  id: 'install',
  title: 'Install programs and images on cp1',
  appliesTo: isFirstControlPlane,
  needsRetryFlag: true,
  run: install,
};

/** Everything depends on cp1, so it is installed first. The others are installed during `kubeadm init`. */
export const installOnOthers: Step = {
  ...installOnFirst,
  title: 'Install programs and images on the other nodes',
  appliesTo: (node, plan) => !isFirstControlPlane(node, plan),
  after: installOnFirst,
};

async function install(context: StepContext): Promise<void> {
  const { plan, node, remote, isRetry } = context;
  await deliver(context, ({ path }) => /^(bin|cni|next|manifests)\//.test(path));
  // Links, because copies would be 300 MiB more to write on each node, and containers could not share their pages.
  const listed = await remote.run(
    `${copyCachedImagesScript(context)}
mkdir -p ${plan.binDir} /etc/cni/net.d /etc/kubernetes/manifests
ln -sf -t ${plan.binDir} ${BUNDLE_ON_NODE}/bin/*
install -D -t /opt/cni/bin ${BUNDLE_ON_NODE}/cni/*
systemctl enable --no-reload containerd kubelet
systemctl restart containerd
${CTR} images list --quiet`,
    { seconds: IMAGE_SECONDS },
  );
  // Here and not with the pod network's step, so that a bare lab has the finished manifest too.
  if (CNIS[plan.cni].upstreamManifest && isFirstControlPlane(node, plan)) {
    await remote.run(`cp ${BUNDLE_ON_NODE}/${UPSTREAM_MANIFEST} ${CNI_KUSTOMIZATION}/upstream.yaml
kubectl kustomize ${CNI_KUSTOMIZATION} >${CNI_MANIFEST}`);
  }
  // An interrupted import still lists its image.
  const present = new Set(isRetry ? [] : listed.split('\n'));
  const importFor = async (role: PlannedNode['role']): Promise<void> => {
    const missing = imagesOf(role, plan).filter(({ reference }) => !present.has(reference));
    if (missing.length === 0) return;
    await deliver(context, ({ path }) => missing.some((image) => imageFile(image) === path));
    // One at a time: parallel imports wait for each other's locks, and take twice as long.
    await remote.run(missing.map(importCommand).join('\n'), { seconds: IMAGE_SECONDS });
    for (const { reference } of missing) present.add(reference);
  };
  const isFirstToUnpack = listed === '' && !isRetry && isFirstControlPlane(node, plan);
  await (isFirstToUnpack ? importAndCache(context, importFor) : importFor(node.role));
  await remote.run(firewallToolsScript(plan), { seconds: IMAGE_SECONDS });
}

function imagesOf(role: PlannedNode['role'], plan: Plan): PlannedImage[] {
  return plan.images.filter((image) => role === 'control-plane' || !image.controlPlaneOnly);
}

function importCommand(image: PlannedImage): string {
  const [file, load] = [
    `${BUNDLE_ON_NODE}/${imageFile(image)}`,
    `${IMPORT_IMAGE} --index-name ${shellQuote(image.reference)}`,
  ];
  // A user's archive may be compressed, and ctr cannot read that.
  return image.origin?.kind === 'archive' ? `gzip -dcf ${file} | ${load} -` : `${load} ${file}`;
}
