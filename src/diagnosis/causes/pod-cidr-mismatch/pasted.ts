import { FLANNEL_DEFAULT } from '../../post/address.js';
import type { StatedRange } from '../../post/ranges.js';
import { because, certain, likely, type PostRule, possible, showing } from '../post-rule.js';

export const inPost: PostRule = (post) => {
  const { printed, ranges, circumstances } = post;
  const refusals = printed(
    /flannel net config doesn't contain|is not within the platform's configured pod network|POD_NETWORK <range> does not contain/,
  );
  if (refusals.length > 0) return certain(refusals);

  const [cni, pods] = [ranges.cni.at(-1), ranges.pods.at(-1)];
  if (!cni) {
    const notDefault = pods && !FLANNEL_DEFAULT.contains(pods.range) ? [pods] : [];
    const reason = because(`flannel's manifest has ${FLANNEL_DEFAULT}, unless it was edited.`);
    return (
      likely(notDefault, showing(post, 'flannelDown'), reason) ??
      possible(notDefault, circumstances.flannel.slice(0, 1), reason)
    );
  }
  // flannel must cover all of kubeadm's range, while a Calico pool may be a part of it.
  const agrees = ({ range }: StatedRange): boolean =>
    circumstances.flannel.length > 0 ? cni.range.contains(range) : cni.range.overlaps(range);
  const stray = [...ranges.slices.slice(-1), ...(pods ? [pods] : [])].find((one) => !agrees(one));
  if (!stray) return undefined;
  const evidence = [[stray], [cni], because(`${stray.range} is not inside the pod network's range ${cni.range}.`)];
  if (stray.text.includes('FLANNEL_SUBNET') && Math.abs(stray.line - cni.line) <= 1) return certain(...evidence);
  // The two may then be from different attempts.
  return ranges.pods.some((one) => agrees(one) && one.line < cni.line && cni.line < stray.line)
    ? possible(...evidence)
    : likely(...evidence);
};
