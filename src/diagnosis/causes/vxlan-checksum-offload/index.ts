import type { Cause } from '../cause.js';
import { certain, likely, showing } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 150,
  title: 'VXLAN packets leave with a wrong checksum',
  chain: [
    'With some kernels and virtual NICs, a packet that kube-proxy has translated gets a wrong UDP checksum in the tunnel.',
    'The receiving node drops the packet.',
    'Pod addresses work, but a Service on another node hangs, often for 63 seconds.',
  ],
  fix,
  test: {
    on: 'the node that calls the Service',
    run: 'ethtool -K flannel.1 tx-checksum-ip-generic off',
    expect: 'After this command, the Service answers immediately.',
  },
  inCluster,
  inPost: (post) => {
    const stalls = showing(
      post,
      'onlyServicesFail',
      'dnsFails',
      'crossNodeLoss',
      'serviceUnreachable',
      'nodePortFails',
    );
    return (
      certain(post.printed(/UDP: bad checksum\. From <ip>:\d{1,5} to <ip>:(?:8472|4789)/)) ??
      // The seventh SYN, after 63 seconds, is the first to go without the mark that breaks the checksum.
      likely(
        post
          .written(/\b63(?:\.\d{1,6})? ?(?:s\b|sec)|\b1m0?3\.\d{1,3}s/)
          .filter(({ at }) => at.isProse || /^real|total/.test(at.text)),
        post.written(/service|cluster ?ip|node ?port/),
      ) ??
      // On the sender, tcpdump says this of healthy packets too.
      likely(post.printed(/\.(?:8472|4789|otv|vxlan): \[bad udp cksum/), stalls)
    );
  },
  prior: {
    fits: { onlyServicesFail: 3, dnsFails: 0.6, crossNodeLoss: 0.6, nodePortFails: 0.8, serviceUnreachable: 0.3 },
    clues: { oneNode: 0 },
    wordClues: [
      // Where kube-proxy first made the kernel send VXLAN packets with a wrong checksum.
      [/(?<![\d.])v?1\.1[78]\b|vmware|vsphere|esxi|vmxnet/, 3],
      [/vxlan|flannel/, 2],
    ],
    inWords: /(?:bad|wrong|incorrect|invalid) (?:udp )?(?:checksum|cksum)/i,
  },
};
