// The steps of kubeadm's documentation, one after another and one node after another, on the nodes that lab boots.
// node scripts/bench/baseline.js baseline|floor|vm-baseline
// With `floor`, one node is prepared and only its `kubeadm init` is timed. Prints the seconds.
import { createContext } from '../../dist/app/actions/context.js';
import { createLab } from '../../dist/app/actions/create.js';
import { checkCluster } from '../../dist/cluster/checks/index.js';
import { allPassed } from '../../dist/cluster/checks/results.js';
import { withConnections } from '../../dist/cluster/lab/connections.js';
import { refreshKubeconfig } from '../../dist/cluster/lab/kubeconfig.js';
import { chooseForwards } from '../../dist/cluster/lab/ports.js';
import { awaitBoot, awaitNode } from '../../dist/cluster/steps/await-boot.js';
import { deliver } from '../../dist/cluster/steps/deliver.js';
import { imageFile } from '../../dist/config/bundle-files.js';
import { parseLabFile } from '../../dist/config/labfile/index.js';
import { JOIN_PLACEHOLDERS } from '../../dist/config/render/kubeadm.js';
import { EMULATED_TIMEOUT_SCALE } from '../../dist/machines/host/virtualization.js';
import { silentProgress } from '../../dist/util/progress.js';

const SHAPES = {
  baseline: { provider: 'container', spec: 'workers: 2' },
  floor: { provider: 'container', spec: 'workers: 0' },
  'vm-baseline': { provider: 'qemu', spec: 'workers: 1\nos: debian' },
};

const [mode] = process.argv.slice(2);
const { provider, spec } = SHAPES[mode];
const file = parseLabFile(`cni: vxlan\n${spec}`, mode);
const lab = await createLab({ file, provider, source: 'packages', offline: true }, createContext());
await lab.update({ forwards: await chooseForwards(lab.plan, []) });

async function startContainers(connections) {
  // The provider keeps unpacked images for each list of them. With a list of its own, the baseline's nodes start empty.
  const images = [...lab.plan.images, { name: 'unused', reference: 'baseline/unused:0' }];
  await lab.provider.start({ ...lab.machines, plan: { ...lab.plan, images } }, silentProgress);
  await awaitBoot(lab, connections, silentProgress).all;
}

/** As in a Vagrant project, a machine boots when the one before it is installed, and gets its files over the network. */
async function startVm(connections, node, images) {
  await lab.update({ timeoutScale: EMULATED_TIMEOUT_SCALE });
  await lab.provider.startNode({ ...lab.machines, bundle: undefined }, node.name, silentProgress);
  const { remote } = await awaitNode(lab, connections, node.name);
  const isWanted = ({ path }) => /^(bin|cni)\//.test(path) || images.some((image) => imageFile(image) === path);
  await deliver({ lab, remote, note: () => {} }, isWanted);
}

await withConnections(lab, silentProgress.log, async (connections) => {
  const asDocumented = 'export KUBECONFIG=/etc/kubernetes/admin.conf; unset GOGC GOMEMLIMIT';
  const on = async (node, script) =>
    (await connections.to(node.name)).run(`${asDocumented}\n${script}`, { seconds: 600 });
  const [first, ...workers] = lab.plan.nodes;

  if (provider === 'container') await startContainers(connections);
  for (const node of lab.plan.nodes) {
    const images = lab.plan.images.filter(({ controlPlaneOnly }) => node === first || !controlPlaneOnly);
    if (provider !== 'container') await startVm(connections, node, images);
    await on(node, 'cd /opt/lab/bundle; install -t /usr/local/bin bin/*; install -D -t /opt/cni/bin cni/*');
    await on(node, 'mkdir -p /etc/cni/net.d /etc/kubernetes/manifests; systemctl enable --now containerd kubelet');
    for (const image of images) {
      await on(
        node,
        `ctr -n k8s.io images import --local --index-name ${image.reference} /opt/lab/bundle/${imageFile(image)}`,
      );
    }
  }
  // The documentation leaves the pace of the controller manager and of kube-proxy as it is.
  await on(first, "sed -i '/name: kube-api-/,+1d; /minSyncPeriod/d' /etc/lab/kubeadm.yaml");
  const prepared = performance.now();
  const printed = await on(first, 'kubeadm init --config /etc/lab/kubeadm.yaml');
  if (mode === 'floor') return console.log((performance.now() - prepared) / 1000);

  await on(first, "kubectl -n kube-system get configmap coredns -o yaml | sed '/^ *disable /d' | kubectl replace -f -");
  await on(first, 'kubectl apply -f /etc/lab/cni.yaml; systemctl enable --now lab-vxlan');
  const [, token, hash] = /--token (\S+)[\s\S]*?(sha256:\w+)/.exec(printed);
  for (const node of workers) {
    await on(
      node,
      `sed -i 's/"${JOIN_PLACEHOLDERS.token}"/${token}/; s/${JOIN_PLACEHOLDERS.caCertHash}/${hash}/' /etc/lab/kubeadm.yaml`,
    );
    await on(node, 'kubeadm join --config /etc/lab/kubeadm.yaml; systemctl enable --now lab-vxlan');
  }
  await refreshKubeconfig(lab, await connections.to(first.name));
  const checks = await checkCluster(lab, connections, { seconds: 180, note: () => {} });
  if (!allPassed(checks)) throw new Error(JSON.stringify(checks));
  console.log(performance.now() / 1000);
});
