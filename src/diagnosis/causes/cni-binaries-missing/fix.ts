import { shellQuote } from '../../../util/text.js';
import type { Step } from '../finding.js';
import { AFFECTED_NODE, step, WITH_KUBECTL } from '../steps.js';

const PLUGINS =
  'https://github.com/containernetworking/plugins/releases/download/v1.7.1/cni-plugins-linux-amd64-v1.7.1.tgz';
const RELEASE =
  'for lease in /{run,var/lib}/cni/networks/*/[0-9]*; do ctr -n k8s.io containers info "$(head -c 64 "$lease")" || rm -f "$lease"; done >/dev/null 2>&1';

export function fix({
  node = AFFECTED_NODE,
  folder = '/opt/cni/bin',
  hasBundle = false,
  hasLeaked = false,
} = {}): Step[] {
  const target = shellQuote(folder);
  const install = hasBundle
    ? [step(node, "Install the plugins from lab's bundle.", `install -D -t ${target} /opt/lab/bundle/cni/*`)]
    : [
        step(
          node,
          'Install the standard CNI plugins. On ARM, replace amd64 with arm64.',
          `mkdir -p ${target}`,
          `curl -fsSL ${PLUGINS} | tar -xz -C ${target}`,
        ),
        step(
          WITH_KUBECTL,
          'If the missing plugin belongs to the pod network, such as flannel or calico, apply its current manifest. That installs the plugin.',
          'kubectl apply -f <cni-manifest>',
        ),
      ];
  return hasLeaked ? [...install, step(node, 'Release the addresses of the failed pods.', RELEASE)] : install;
}
