import type { Cause } from '../cause.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';
import { inPost, largeTransfersHang } from './pasted.js';

export const cause: Cause = {
  order: 310,
  title: 'Large packets are lost between nodes',
  chain: [
    "A NIC or the pod network's tunnel sends packets that are too large for a link on the path. Nothing reports the loss.",
    'Pings and TCP handshakes are small, so they work.',
    'TLS handshakes and large replies hang.',
  ],
  fix,
  test: {
    on: 'the affected node',
    run: 'ping -c 3 -M do -s 1472 <other-node-address>',
    expect: 'There is no reply, but a normal ping works.',
  },
  inCluster,
  inPost,
  prior: {
    ownSymptom: { fit: 8, find: largeTransfersHang },
    fits: { handshakeHangs: 3, joinHangs: 1.5, crossNodeLoss: 0.3 },
    clues: { portAnswers: 3 },
    wordClues: [
      // A network that is itself a tunnel has less room in a packet.
      [/openstack|\bvpn\b|wireguard|zerotier|tailscale|pppoe|vswitch|\bmtu\b(?![ =:]{0,3}(?:1500|1450|65536))/, 3],
    ],
    inWords: /different MTUs?|MTUs? (?:differ|mismatch)/i,
  },
};
