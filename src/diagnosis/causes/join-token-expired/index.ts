import type { Cause } from '../cause.js';
import { certain, likely } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 370,
  title: 'The join token is no longer valid',
  chain: [
    'A bootstrap token lasts 24 hours, and only for the cluster that made it.',
    'The cluster no longer signs its details for this one, so `kubeadm join` waits and then gives up.',
  ],
  fix: [
    {
      on: 'the control plane',
      to: 'Print a join command with a new token, and run that on the new node.',
      run: ['kubeadm token create --print-join-command'],
    },
  ],
  test: {
    on: 'the control plane',
    run: 'kubeadm token list',
    expect: 'The token is not listed.',
  },
  inCluster,
  inPost: ({ printed }) =>
    certain(
      printed(
        /could not find a JWS signature|there is no JWS signed token|token id "\w{6}" is invalid for this cluster/,
      ),
    ) ?? likely(printed(/(?:does not yet contain|ConfigMap to receive) a JWS signature for token ID/)),
  prior: {
    fits: { joinHangs: 2, joinedNodeAbsent: 2 },
    clues: { daysLater: 4 },
    inWords: /token (?:has |is )?expired/i,
  },
};
