import { rangeOf } from '../../post/address.js';
import { pattern } from '../../post/patterns.js';
import type { Post } from '../../post/post.js';
import type { Match } from '../../post/search.js';
import { certain, likely, type PostRule, possible, showing, unless } from '../post-rule.js';

export const inPost: PostRule = (post) => {
  const { printed, written } = post;
  const toCluster =
    /https:\/\/(?:<name>:(?:6443|10250)|\[?10\.96\.0\.1\]?:443)\S{0,250}?: |Unable to connect to the server: /;
  const warnings = printed(/\[WARNING HTTPProxy(?:CIDR)?\]|Connection to "\S{1,60}" uses proxy/);
  const errors = [...showing(post), ...printed(/error execution phase|timed out waiting for the condition/)];
  return (
    certain(printed(pattern`${toCluster}(?:proxyconnect|socks connect)`)) ??
    // These are a proxy's answers to CONNECT. The API server's own come as "Error from server".
    likely(
      printed(
        pattern`${toCluster}(?:Forbidden|Service Unavailable|Bad Gateway|Gateway Time-?out|Proxy Authentication|Tunnel or SSL|cannotconnect)`,
      ),
    ) ??
    likely(warnings, errors) ??
    likely(
      unless(exemptionsOfApi(post), written(/https_proxy=/)),
      showing(post, 'apiUnreachable', 'handshakeHangs', 'joinHangs'),
    ) ??
    possible(warnings)
  );
};

/** The NO_PROXY lists that cover the API server, or may: its address is not always known. */
function exemptionsOfApi({ written, dials }: Post): Match[] {
  const api = dials.find(({ target }) => target === 'api')?.address;
  const covers = (entry: string): boolean => !api || entry === api.at(0) || (rangeOf(entry)?.contains(api) ?? false);
  return written(/no_proxy="?([^\s"]{1,500})/).filter(({ groups: [list = ''] }) => list.split(',').some(covers));
}
