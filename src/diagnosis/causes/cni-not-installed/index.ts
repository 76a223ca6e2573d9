import { fullListing } from '../../post/tables.js';
import type { Cause } from '../cause.js';
import { because, likely, showing, unless } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 350,
  title: 'No network add-on is installed',
  chain: [
    'kubeadm installs no pod network, and leaves the choice to you.',
    'Until an add-on writes its config to /etc/cni/net.d, the node is NotReady.',
    'CoreDNS waits for a Ready node, and stays Pending.',
  ],
  fix: [
    {
      on: 'a machine where kubectl works',
      to: 'Install one, for instance flannel. Its manifest expects the pod range 10.244.0.0/16, and on VMs with a NAT NIC it needs --iface.',
      run: ['kubectl apply -f https://github.com/flannel-io/flannel/releases/latest/download/kube-flannel.yml'],
    },
  ],
  test: {
    on: 'a machine where kubectl works',
    run: 'kubectl get pods -A -o wide',
    expect: 'No pod belongs to flannel, Calico or another network add-on.',
  },
  inCluster,
  inPost: (post) => {
    const { addOnListed, addOnApplied } = post.circumstances;
    const notReady = unless(addOnListed, showing(post, 'networkNotReady'));
    // Add-ons have namespaces of their own, which a listing of kube-system does not show.
    const listing = fullListing(post.pods).filter(({ namespace }) => namespace || addOnApplied.length === 0);
    // Never certain: a network can also run as a service on the nodes, with no pod.
    return (
      likely(notReady, listing.slice(0, 1), because('The listing of pods has none of a network add-on.')) ??
      likely(
        notReady,
        post.written(
          /(?:not|n't|never) (?:yet )?(?:install|appl|deploy|set up)\w{0,3} (?:\w{1,9} ){0,2}(?:cni|network|add-?on)/,
        ),
      )
    );
  },
  prior: { fits: { networkNotReady: 6, nodeNotReady: 3 }, clues: { addOnListed: 0, addOnApplied: 0.4 } },
};
