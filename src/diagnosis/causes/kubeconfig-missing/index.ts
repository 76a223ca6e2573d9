import { isByKubeProxy } from '../../post/dials.js';
import type { Cause } from '../cause.js';
import { certain, likely, possible, showing, unless } from '../post-rule.js';
import { copyAdminConf } from '../steps.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 110,
  title: 'kubectl has no kubeconfig',
  chain: [
    'kubectl looks in $KUBECONFIG, and in ~/.kube/config of the user who runs it. By default, root and the workers have no such file.',
    'Without a kubeconfig, kubectl tries localhost:8080. No current API server listens there.',
  ],
  fix: copyAdminConf,
  test: { on: 'the machine where kubectl fails', run: 'kubectl config view', expect: 'It shows "clusters: null".' },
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
    // With other errors, this is only a small mistake, or the cluster does not exist yet.
    const otherErrors = [...showing(post), ...post.printed(/\[ERROR \w|error execution phase|failed to run Kubelet/)];
    return (
      certain(unless([...otherErrors, ...post.pods], fallback)) ??
      likely(unless(otherErrors, [...fallback, ...unreadable])) ??
      possible(fallback)
    );
  },
};
