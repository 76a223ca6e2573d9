import type { Cause } from '../cause.js';
import { certain, likely, showing, unless } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 90,
  title: 'CoreDNS forwards queries to itself',
  chain: [
    'CoreDNS takes its upstream servers from the resolv.conf that the kubelet hands to pods.',
    'That file names a loopback address such as 127.0.0.53, which inside the pod is CoreDNS itself.',
    'Its loop plugin notices and exits, so the pod crash-loops and no name resolves.',
  ],
  fix: [
    {
      on: 'every node',
      to: 'Give the kubelet a file that names the real servers. With systemd-resolved, that is the one below.',
      run: [
        "sed -i '/^resolvConf:/d' /var/lib/kubelet/config.yaml",
        "echo 'resolvConf: /run/systemd/resolve/resolv.conf' >> /var/lib/kubelet/config.yaml",
        'systemctl restart kubelet',
      ],
    },
    {
      on: 'a machine where kubectl works',
      to: 'Recreate CoreDNS. Keep its loop plugin: without it the loop goes on unseen.',
      run: ['kubectl -n kube-system rollout restart deployment coredns'],
    },
  ],
  test: {
    on: 'a machine where kubectl works',
    run: 'kubectl -n kube-system logs -l k8s-app=kube-dns --previous',
    expect: 'A line has "plugin/loop".',
  },
  leadsTo: ['dns-upstream-unreachable'],
  inCluster,
  inPost: (post) =>
    certain(
      post.printed(
        /plugin\/loop: (?:Loop|Seen|Forwarding)|Loop \(.{5,60}\) detected for zone|Forwarding loop detected in "\." zone/,
      ),
    ) ??
    likely(post.printed(/plugin\/errors.{0,300}?->127\.0\.\d\.\d{1,3}:53/)) ??
    likely(
      post.printed(/nameserver (?:line is: )?127\.0\.\d\.\d|forward \. 127\./),
      unless(showing(post, 'serviceUnreachable'), showing(post, 'dnsCrashes')),
    ),
  prior: {
    fits: { dnsCrashes: 5, dnsFails: 0.5 },
    clues: { ubuntu: 2 },
    inWords: /resolv\.conf.{0,60}127\.0\.\d\.\d/i,
  },
};
