import { readText } from '../../util/text-files.js';
import { startPodNetwork } from './pod-network.js';
import { formsCluster, KUBECTL, type Step } from './step.js';

const MAX_MANIFEST_BYTES = 16 * 2 ** 20;

export const applyManifests: Step = {
  id: 'manifests',
  title: "Apply the lab's own manifests",
  appliesTo: (node, plan, origin) => formsCluster(node, plan, origin) && plan.manifests.length > 0,
  after: startPodNetwork,
  async run({ plan, remote }) {
    for (const file of plan.manifests) {
      const input = await readText(file, 'a manifest', MAX_MANIFEST_BYTES);
      // On the server, since a large CRD does not fit into the annotation that the client would keep.
      await remote.run(`${KUBECTL} apply --server-side -f -`, {
        input,
        advice: [`Fix ${file}, and run \`lab up\` again.`],
      });
    }
  },
};
