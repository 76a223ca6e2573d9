import { isExact } from '../../post/address.js';
import type { Cause } from '../cause.js';
import { because, certain, likely } from '../post-rule.js';
import { copyAdminConf } from '../steps.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 290,
  title: 'The kubeconfig belongs to an earlier cluster',
  chain: [
    'Each `kubeadm init` creates a new certificate authority (CA), always named "kubernetes". `kubeadm reset` does not remove ~/.kube/config.',
    "kubectl checks the new API server's certificate against the old CA, and rejects it.",
  ],
  fix: copyAdminConf,
  test: {
    on: 'the control plane',
    run: 'sudo kubectl --kubeconfig /etc/kubernetes/admin.conf get nodes',
    expect: 'This command works, but kubectl without --kubeconfig fails.',
  },
  inCluster,
  inPost: ({ printed, dials, hosts, circumstances }) => {
    const sameNamedCa = printed(
      /verification error" while trying to verify candidate authority certificate "kubernetes"|unknown authority \(possibly because of "crypto\/rsa/,
    );
    const byKubectl = printed(
      /(?:Unable to connect to the server|server API group list|failed to download openapi): .{0,160}?certificate signed by unknown authority/,
    );
    const toOldServer = dials.filter(
      ({ target, address, text }) =>
        target === 'api' &&
        /Unable to connect|group list/.test(text) &&
        address &&
        isExact(address) &&
        !hosts.advertised.some((host) => host.address.contains(address)),
    );
    const elsewhere = /sandbox|webhook|pull|registry/i;
    return (
      certain(byKubectl, sameNamedCa) ??
      likely(byKubectl) ??
      likely(sameNamedCa.filter(({ at }) => !elsewhere.test(at.text))) ??
      likely(
        toOldServer,
        hosts.advertised,
        circumstances.afterReset.slice(0, 1),
        because('kubectl connects to an address that the new cluster does not have.'),
      )
    );
  },
  prior: { fits: { unauthorized: 3 }, clues: { afterReset: 3 } },
};
