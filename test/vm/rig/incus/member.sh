#!/bin/bash
# member.sh ROOT FOLDER NAME ADDRESS
# Runs one Incus server as if on a computer of its own, until its standard input closes. Then it loses power.
set -eu
root=$1 folder=$2 name=$3 address=$4
cgroup=$(basename "$(dirname "$folder")")-$name

# Mounts each hierarchy of this process under a folder.
mount_cgroups() {
  if ! grep -qv '^0::' /proc/self/cgroup; then mount --mkdir -t cgroup2 none "$1"; return; fi
  mount --mkdir -t tmpfs none "$1"
  while IFS=: read -r _ controllers _; do
    case $controllers in
      '') mount --mkdir -t cgroup2 none "$1/unified" ;;
      *) mount --mkdir -t cgroup -o "$(sed 's/^name=/none,&/' <<<"$controllers")" none "$1/${controllers#name=}" ;;
    esac
  done </proc/self/cgroup
}

# The member's own cgroups. On cgroup v2, a group that has processes can give no controllers to its children.
own_cgroups() {
  if ! grep -qv '^0::' /proc/self/cgroup; then echo "$folder/cgroups/$cgroup"; return; fi
  while IFS=: read -r _ controllers path; do
    hierarchy=${controllers#name=}
    echo "$folder/cgroups/${hierarchy:-unified}$path/$cgroup"
  done </proc/self/cgroup
}

outside() {
  mount_cgroups "$folder/cgroups"
  mapfile -t groups < <(own_cgroups)
  trap 'find "${groups[@]}" -depth -type d -exec rmdir {} +' EXIT
  for group in "${groups[@]}"; do
    mkdir -p "$group"
    for file in cpuset.cpus cpuset.mems; do [ ! -e "$group/$file" ] || cat "$group/../$file" >"$group/$file" || true; done
  done
  touch "$folder/net"
  unshare --net="$folder/net" true
  ip link add "$name" master members up type veth peer name eth0 netns "$folder/net"
  (
    for group in "${groups[@]}"; do echo "$BASHPID" >"$group/cgroup.procs"; done
    STAGE=inside exec nsenter --net="$folder/net" unshare --mount --pid --uts --ipc --cgroup --fork --kill-child \
      "$0" "$root" "$folder" "$name" "$address"
  )
  ip link del "$name"
}

inside() {
  hostname "$name"
  ip link set lo up
  ip link set eth0 up
  ip address add "$address/24" dev eth0

  mkdir -p "$folder"/{upper,work,root,sockets}
  mount -t overlay -o "lowerdir=$root,upperdir=$folder/upper,workdir=$folder/work" none "$folder/root"
  cd "$folder/root"
  echo nameserver 127.0.0.1 >etc/resolv.conf
  # The rig must load no module into the host's kernel. So modprobe is told that the kernel has these already.
  mkdir -p "lib/modules/$(uname -r)"
  printf 'kernel/%s.ko\n' overlay br_netfilter vxlan >"lib/modules/$(uname -r)/modules.builtin"
  chroot . depmod 2>/dev/null

  # A container may mount /proc and /sys only if its host shows all of each somewhere.
  mount -t tmpfs none run
  mount --mkdir -t proc none run/whole/proc
  mount --mkdir -t sysfs none run/whole/sys
  mount --mkdir --bind "$folder/sockets" run/sockets
  mount -t proc none proc
  # Only the network's settings belong to this namespace.
  for settings in proc/sys/*; do [ "$settings" = proc/sys/net ] || mount --bind -o ro "$settings" "$settings"; done
  mount -t sysfs none sys
  umount --recursive "$folder/cgroups"
  mount_cgroups sys/fs/cgroup
  if [ -e sys/fs/cgroup/cgroup.procs ]; then
    mkdir sys/fs/cgroup/init.scope
    echo 1 >sys/fs/cgroup/init.scope/cgroup.procs
  fi

  mount -t tmpfs -o mode=755 none dev
  cp -a --parents /dev/{null,zero,full,random,urandom,tty,fuse,net/tun,fd,stdin,stdout,stderr} .
  mount --mkdir -t devpts -o newinstance,ptmxmode=666 none dev/pts
  ln -s pts/ptmx dev/ptmx

  if [ ! -e disk ]; then
    truncate --size=16G disk
    chroot . mkfs.btrfs --quiet disk
  fi
  mount --mkdir -o loop,nobarrier,user_subvol_rm_allowed "$folder/upper/disk" var/lib/incus

  # In a chroot, the kernel allows no user namespaces.
  pivot_root . mnt
  exec tini -- sh -ec 'umount --lazy /mnt; mount --make-rshared /
    mkdir -p /var/lib/lxcfs; lxcfs /var/lib/lxcfs &
    INCUS_SOCKET=/run/sockets/incus PATH=/usr/libexec/incus:$PATH incusd &
    cat'
}

mkdir -p "$folder"
case ${STAGE:-} in
  '') STAGE=outside exec unshare --mount "$0" "$@" ;;
  *) "$STAGE" ;;
esac
