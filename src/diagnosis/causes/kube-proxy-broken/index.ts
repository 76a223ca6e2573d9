import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 270,
  title: 'kube-proxy writes no rules for Services',
  chain: [
    "A Service's address exists only as the rules that kube-proxy writes on each node.",
    'kube-proxy is not running, or cannot reach the API server to learn of Services.',
    "Connections to them, such as the API's at 10.96.0.1, time out while the real addresses answer.",
  ],
  fix: [
    {
      on: 'a machine where kubectl works',
      to: 'Read why it fails. If it dials the wrong place, set "server" in its kubeconfig.conf to https://<control-plane-address>:6443, and restart it.',
      run: [
        'kubectl -n kube-system logs -l k8s-app=kube-proxy --tail=20',
        'kubectl -n kube-system edit configmap kube-proxy',
        'kubectl -n kube-system rollout restart daemonset kube-proxy',
      ],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'iptables-save -t nat | grep default/kubernetes',
    expect: 'No rule leads to the API server. (In ipvs or nftables mode, see `ipvsadm -Ln` or `nft list ruleset`.)',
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
