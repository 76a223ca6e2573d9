import type { Cause } from '../cause.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 270,
  title: 'kube-proxy writes no rules for Services',
  chain: [
    "A Service's address works only through the rules that kube-proxy writes on each node.",
    'kube-proxy is not running, or it cannot reach the API server to read the Services.',
    "Connections to Services time out, including the API's Service at 10.96.0.1. Pod and node addresses still work.",
  ],
  fix,
  test: {
    on: 'the affected node',
    run: 'iptables-save -t nat | grep default/kubernetes',
    expect: 'No rule points to the API server. (In ipvs or nftables mode, check `ipvsadm -Ln` or `nft list ruleset`.)',
  },
  leadsTo: ['service-route-missing'],
  inCluster,
  inPost,
  prior: {
    fits: {
      serviceUnreachable: 3.5,
      onlyServicesFail: 3,
      dnsFails: 1,
      nodePortFails: 1.5,
      dnsCrashes: 0.5,
      agentDownOnWorkers: 2,
    },
    clues: { serviceRulesPresent: 0.1 },
    inWords:
      /kube-proxy (?:pods? )?(?:is|are|keeps) (?:not running|down|crash|restart|missing)|(?:no|none of the|missing|n(?:o|')t (?:creat|writ)\w*) (?:\w+ ){0,3}(?:service|KUBE-S\w+|iptables?) (?:rules|chains)/i,
  },
};
