import { certain, likely, type PostRule, showing, unless } from '../post-rule.js';

export const inPost: PostRule = (post) => {
  const { printed } = post;
  const runtimeOnCgroupfs = printed(
    /SystemdCgroup[=:] false(?!\/)|detected "cgroupfs" as the Docker cgroup driver|Cgroup Driver: cgroupfs/,
  ).filter(({ text }) => !/\bsed\b|cgroupDriver/.test(text));
  const corrected = printed(/SystemdCgroup[=:] true|native\.cgroupdriver=systemd/);
  return (
    certain(
      printed(
        /is different from docker cgroup|misconfiguration: kubelet cgroup dri|expected cgroupsPath to be of format/,
      ),
    ) ??
    likely(unless(corrected, runtimeOnCgroupfs), showing(post, 'controlPlaneRestarts', 'kubeletDown', 'apiRefuses')) ??
    likely(unless(corrected, runtimeOnCgroupfs), printed(/Pod sandbox changed, it will be killed/))
  );
};
