import type { Cause } from '../cause.js';
import { certain, likely } from '../post-rule.js';
import { joinWithNewToken } from '../steps.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 370,
  title: 'The join token is no longer valid',
  chain: [
    'A bootstrap token is valid for 24 hours, and only for the cluster that created it.',
    'The cluster no longer signs cluster-info for this token, so `kubeadm join` waits and then fails.',
  ],
  fix: joinWithNewToken,
  test: { on: 'the control plane', run: 'kubeadm token list', expect: 'The token is not listed.' },
  inCluster,
  inPost: ({ printed }) =>
    certain(
      printed(
        /could not find a JWS signature|there is no JWS signed token|token id "\w{6}" is invalid for this cluster/,
      ),
    ) ?? likely(printed(/(?:does not yet contain|ConfigMap to receive) a JWS signature for token ID/)),
  prior: {
    fits: { joinHangs: 2, joinedNodeAbsent: 2 },
    wordClues: [
      [
        /\b(?:days?|weeks?|months?) (?:ago|later|after)|last (?:week|month)|yesterday|(?:old|original|saved) (?:join|token|command)/,
        4,
      ],
    ],
    inWords: /token (?:has |is )?expired/i,
  },
};
