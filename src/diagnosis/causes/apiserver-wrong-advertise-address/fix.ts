import { manifestOf } from '../../facts/view/machine.js';
import type { Step } from '../finding.js';
import { rebuild, step } from '../steps.js';

export function fix({ node = '', address = '<control-plane-address>' } = {}): Step[] {
  const edit = `sed -i '/--advertise-address=/d; s/^    - kube-apiserver$/&\\n    - --advertise-address=${address}/' ${manifestOf('kube-apiserver')}`;
  // Without facts from the node, assume that kubeadm init used the wrong address too.
  return node
    ? [step(node, 'Advertise the address that the other nodes can reach.', edit)]
    : rebuild(
        'The address is in every certificate and kubeconfig',
        'Use its address on the cluster network.',
        address,
        '<pod-range>',
      );
}
