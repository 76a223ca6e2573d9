import { DISK_FULL, type KnownError } from '../vm/tool-error.js';

export const INCUS_ERRORS: KnownError[] = [
  {
    id: 'incus-denied',
    pattern: /don't have the needed permissions to talk to the incus daemon/i,
    cause: 'You do not have permission to use the Incus on this computer.',
    fix: 'Run `sudo usermod -aG incus-admin $USER`, then log out and log in again.',
  },
  {
    id: 'incus-no-server',
    pattern: /daemon doesn't appear to be started|hasn't been configured to use a remote server|socket .* not found/i,
    cause: 'No Incus server runs on this computer.',
    fix: 'Start one. Or use another: run `incus remote add NAME TOKEN`, and then `incus remote switch NAME`.',
  },
  {
    id: 'incus-no-remote',
    pattern: /The remote ".*" doesn't exist/,
    cause: "The incus command does not know the lab's server.",
    fix: 'Add it under the same name, with `incus remote add`.',
  },
  {
    id: 'incus-unreachable',
    pattern: /Unable to connect to/,
    cause: 'The Incus server does not respond.',
    fix: 'Check the network. In a cluster, `incus remote set-url` can name another member.',
  },
  {
    id: 'incus-restricted',
    pattern: /not authorized|Certificate is restricted|does not have permission/i,
    cause: 'Incus does not let you create projects, and each lab needs one.',
    fix: 'Ask for full access: the group incus-admin on the server, or a certificate that is not restricted.',
  },
  {
    id: 'incus-few-ids',
    pattern: /Not enough uid\/gid available/,
    cause: 'The Incus server has too few user ids to give each container its own.',
    fix: 'On the server, put `root:1000000:1000000000` into /etc/subuid and /etc/subgid, and restart Incus.',
  },
  {
    id: 'incus-no-mkisofs',
    pattern: /"mkisofs": executable file not found/,
    cause: "The Incus server cannot make the CD with a node's settings.",
    fix: 'Install the package genisoimage on each server.',
  },
  {
    id: 'incus-zfs-restore',
    pattern: /cannot be restored due to subsequent/,
    cause: 'On ZFS, Incus restores only the newest snapshot.',
    fix: 'Delete the newer ones with `lab snapshot delete`. Btrfs and LVM pools do not have this limit.',
  },
  DISK_FULL,
];
