import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 20,
  title: 'The node lists more than three name servers',
  chain: [
    'The resolver in glibc uses three at most, so the kubelet gives pods the first three and warns.',
    'That does no harm as long as one of those three answers.',
  ],
  fix: [
    {
      on: 'the affected node',
      to: 'To silence the warning, keep three at most. Find the file that pods get, then shorten the list where it is set: in netplan, NetworkManager or the file itself.',
      run: ['grep resolvConf /var/lib/kubelet/config.yaml'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'grep -c ^nameserver /etc/resolv.conf /run/systemd/resolve/resolv.conf',
    expect: 'A count is above 3.',
  },
  leadsTo: ['dns-upstream-unreachable'],
  inCluster,
  inPost,
};
