import { isExact } from '../../post/address.js';
import type { Cause } from '../cause.js';
import { because, certain, likely } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 290,
  title: 'The kubeconfig belongs to an earlier cluster',
  chain: [
    'Each `kubeadm init` makes a new certificate authority, always named "kubernetes", and `kubeadm reset` leaves ~/.kube/config alone.',
    'kubectl checks the new API server against the old authority, and refuses it.',
  ],
  fix: [
    {
      on: 'the control plane',
      to: "Copy this cluster's kubeconfig over the old one, as the user who runs kubectl.",
      run: [
        'sudo install -m 600 -o "$(id -u)" -g "$(id -g)" /etc/kubernetes/admin.conf ~/.kube/config',
        'unset KUBECONFIG',
      ],
    },
  ],
  test: {
    on: 'the control plane',
    run: 'sudo kubectl --kubeconfig /etc/kubernetes/admin.conf get nodes',
    expect: 'This works, though plain kubectl does not.',
  },
  inCluster,
  inPost: ({ printed, dials, hosts, circumstances }) => {
    const namesake = printed(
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
      certain(byKubectl, namesake) ??
      likely(byKubectl) ??
      likely(namesake.filter(({ at }) => !elsewhere.test(at.text))) ??
      likely(
        toOldServer,
        hosts.advertised,
        circumstances.afterReset.slice(0, 1),
        because('kubectl dials another address than the new cluster has.'),
      )
    );
  },
  prior: { fits: { unauthorized: 3 }, clues: { afterReset: 3 } },
};
