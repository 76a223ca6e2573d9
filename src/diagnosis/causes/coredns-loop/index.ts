import type { Cause } from '../cause.js';
import { certain, likely, showing, unless } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 90,
  title: 'CoreDNS forwards queries to itself',
  chain: [
    'CoreDNS reads its upstream servers from the resolv.conf that the kubelet gives to pods.',
    'That file has a loopback address, such as 127.0.0.53. Inside the pod, that address is CoreDNS itself.',
    'The loop plugin detects this and stops CoreDNS. The pod goes into CrashLoopBackOff, and no name resolves.',
  ],
  fix,
  test: {
    on: 'a machine where kubectl works',
    run: 'kubectl -n kube-system logs -l k8s-app=kube-dns --previous',
    expect: 'A line contains "plugin/loop".',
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
    wordClues: [
      // It has a loopback resolver.
      [/ubuntu|systemd-resolved|dnsmasq/, 2],
    ],
    inWords: /resolv\.conf.{0,60}127\.0\.\d\.\d/i,
  },
};
