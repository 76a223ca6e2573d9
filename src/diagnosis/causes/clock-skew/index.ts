import type { Cause } from '../cause.js';
import { step } from '../steps.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 320,
  title: "A machine's clock is wrong",
  chain: [
    'A certificate is valid from the time when it was created, by the clock of the machine that created it.',
    'A machine whose clock is behind sees the certificate as not yet valid, and rejects it.',
  ],
  fix: () => [
    step(
      'every node',
      'Synchronize the clock. If the clock was ahead when kubeadm ran, also run `systemctl stop kubelet` and `kubeadm reset`, and create the cluster again.',
      'timedatectl set-ntp true',
      'timedatectl',
    ),
  ],
  test: { on: 'every node', run: 'date -u', expect: 'The machines show different times, or one shows the wrong time.' },
  leadsTo: ['cert-expired'],
  inCluster,
  inPost,
  prior: {
    fits: { certificateDates: 3, joinHangs: 0.5 },
    clues: { aYearOld: 0.2 },
    wordClues: [[/kubeadm join|\[discovery\]/, 4]],
    inWords:
      /(?:clock|date|time) (?:\w+ ){0,5}(?:behind|ahead|out of sync|in the past)|(?:wrong|incorrect) (?:clock|date|time)\b/i,
  },
};
