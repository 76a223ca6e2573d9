# inside.sh ROOT CHECKOUT COMMAND...  runs a Windows command in C:\checkout. It needs namespaces of its own.
set -eu
root=$1 checkout=$2
shift 2

ip link set lo up

# Whatever the command writes goes to memory, so each run starts from the same Windows.
scratch=$root/mnt
mount -t tmpfs tmpfs "$scratch"
cd "$scratch"
mkdir upper work merged
mount -t overlay overlay -o lowerdir=..,upperdir=upper,workdir=work merged
mount --rbind /dev merged/dev
mount -t proc proc merged/proc
mkdir -p "$checkout/node_modules/.cache"
mount --bind --read-only --mkdir "$checkout" merged/wine/drive_c/checkout
mount -t tmpfs tmpfs merged/wine/drive_c/checkout/node_modules/.cache

# Node.js for Windows cannot use a Unix pipe as a standard stream, so its output goes through a file.
: >output
chroot merged env --chdir=/wine/drive_c/checkout wine "$@" </dev/null >>output 2>&1 &
tail --follow --lines=+1 --pid=$! output
wait $!
