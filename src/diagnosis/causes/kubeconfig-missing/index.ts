import { isByKubeProxy } from '../../post/dials.js';
import type { Cause } from '../cause.js';
import { certain, likely, possible, showing, unless } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 110,
  title: 'kubectl has no kubeconfig',
  chain: [
    'kubectl looks in $KUBECONFIG and in ~/.kube/config of the user who runs it, so sudo and workers have none by default.',
    'Finding nothing, it tries localhost:8080, where no API server has listened for years.',
  ],
  fix: [
    {
      on: 'the control plane',
      to: "Copy the administrator's kubeconfig, as the user who runs kubectl. Then use kubectl here, and without sudo.",
      run: [
        'mkdir -p ~/.kube',
        'sudo install -m 600 -o "$(id -u)" -g "$(id -g)" /etc/kubernetes/admin.conf ~/.kube/config',
      ],
    },
  ],
  test: {
    on: 'the machine where kubectl fails',
    run: 'kubectl config view',
    expect: 'It shows "clusters: null".',
  },
  inCluster,
  inPost: (post) => {
    const fallback = post
      .printed(
        /server (?:localhost|127\.0\.0\.1):8080 was refused|http:\/\/localhost:8080\/(?:apis?|version|openapi\/v\d)(?:\?timeout|: dial)/,
      )
      .filter((match) => !isByKubeProxy(match));
    const unreadable = post.printed(
      /Missing or incomplete configuration info|open \/etc\/kubernetes\/admin\.conf: permission denied/,
    );
    // Beside other trouble it is a slip on the way, or there is no cluster yet to have a kubeconfig.
    const otherErrors = [...showing(post), ...post.printed(/\[ERROR \w|error execution phase|failed to run Kubelet/)];
    return (
      certain(unless([...otherErrors, ...post.pods], fallback)) ??
      likely(unless(otherErrors, [...fallback, ...unreadable])) ??
      possible(fallback)
    );
  },
};
