import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 320,
  title: "A machine's clock is wrong",
  chain: [
    'A certificate is valid from the moment at which it was issued, by the clock of the machine that issued it.',
    'A machine whose clock is behind that one takes the certificate for not yet valid, and refuses it.',
  ],
  fix: [
    {
      on: 'every node',
      to: 'Keep the clock in step. If the clock was ahead when kubeadm ran, also run `systemctl stop kubelet` and `kubeadm reset`, and start again.',
      run: ['timedatectl set-ntp true', 'timedatectl'],
    },
  ],
  test: {
    on: 'every node',
    run: 'date -u',
    expect: 'The machines disagree, or one is not at the true time.',
  },
  leadsTo: ['cert-expired'],
  inCluster,
  inPost,
  prior: {
    fits: { certificateDates: 3, joinHangs: 0.5 },
    clues: { joining: 4, aYearOld: 0.2 },
    inWords:
      /(?:clock|date|time) (?:\w+ ){0,5}(?:behind|ahead|out of sync|in the past)|(?:wrong|incorrect) (?:clock|date|time)\b/i,
  },
};
