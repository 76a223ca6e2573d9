import type { Argv } from 'yargs';
import { ADDON_COMMAND } from './addons.js';
import {
  anyLab,
  type Command,
  command,
  existingLab,
  flag,
  forceOption,
  labArgument,
  newLab,
  required,
  text,
  yesOption,
} from './command.js';

const snapshotName = <T>(yargs: Argv<T>) => existingLab(yargs).positional('name', required());

export const LAB_COMMANDS: Command[] = [
  command({
    usage: 'up [lab]',
    summary: 'Create or start a lab, and check it',
    example: ['up flannel-3node', 'Start three nodes with the flannel pod network'],
    options: (yargs) =>
      yesOption(newLab(labArgument(yargs)), 'Do not ask before deleting workers or replacing a lost cluster').option(
        'machines-only',
        flag('Only start the machines. Do not install Kubernetes'),
      ),
    load: async () => (await import('../commands/up.js')).up,
  }),
  command({
    usage: 'check [lab]',
    summary: 'Test the cluster with real traffic',
    example: ['check --json', 'Print the results as JSON'],
    options: existingLab,
    load: async () => (await import('../commands/check.js')).check,
  }),
  command({
    usage: 'status [lab]',
    summary: 'Show the nodes, their state and their ports',
    example: ['status', 'If you have only one lab, you can leave out its name'],
    options: existingLab,
    load: async () => (await import('../commands/status.js')).status,
  }),
  command({
    usage: 'ssh <node>',
    summary: 'Open a shell on a node, or run a command there',
    example: ['ssh w1 ip -brief address', 'Show the network interfaces of w1'],
    options: (yargs) => existingLab(yargs).positional('node', required('cp1, w1, w2, ...')),
    load: async () => (await import('../commands/access.js')).ssh,
  }),
  command({
    usage: 'kubectl',
    summary: "Run the lab's kubectl with these arguments",
    example: ['kubectl get pods -A', 'List all pods'],
    options: existingLab,
    load: async () => (await import('../commands/access.js')).kubectl,
  }),
  command({
    usage: 'kubeconfig [lab]',
    summary: "Show the path of the lab's kubeconfig",
    example: ['kubeconfig', 'Print the value for the variable KUBECONFIG'],
    options: (yargs) => existingLab(yargs).option('print', flag('Print the file, including the admin key')),
    load: async () => (await import('../commands/access.js')).kubeconfig,
  }),
  ADDON_COMMAND,
  {
    usage: 'snapshot',
    summary: 'Save the state of all nodes, and restore it later',
    example: ['snapshot save healthy', 'Save the lab before you break it'],
    subcommands: [
      command({
        usage: 'save <name>',
        summary: 'Halt the nodes, save their disks and start them again',
        example: ['snapshot save healthy', 'Save the lab before you break it'],
        options: (yargs) => yesOption(snapshotName(yargs), 'Do not ask before replacing a snapshot of the same name'),
        load: async () => (await import('../commands/snapshot.js')).save,
      }),
      command({
        usage: 'restore <name>',
        summary: 'Restore a snapshot and start the lab',
        example: ['snapshot restore healthy', 'Undo all changes since the snapshot'],
        options: snapshotName,
        load: async () => (await import('../commands/snapshot.js')).restore,
      }),
      command({
        usage: 'delete <name>',
        summary: 'Delete a snapshot',
        example: ['snapshot delete healthy', 'Free its disk space'],
        options: snapshotName,
        load: async () => (await import('../commands/snapshot.js')).remove,
      }),
      command({
        usage: 'list',
        summary: "List the lab's snapshots",
        example: ['snapshot list', 'List them, oldest first'],
        options: existingLab,
        load: async () => (await import('../commands/snapshot.js')).list,
      }),
    ],
  },
  command({
    usage: 'pause [lab]',
    summary: 'Stop the nodes from using the CPU, and keep their memory',
    example: ['pause', '`lab resume` continues where they were'],
    options: existingLab,
    load: async () => (await import('../commands/stop.js')).pause,
  }),
  command({
    usage: 'resume [lab]',
    summary: 'Let a paused lab continue',
    example: ['resume', 'No node has to boot'],
    options: existingLab,
    load: async () => (await import('../commands/stop.js')).resume,
  }),
  command({
    usage: 'halt [lab]',
    summary: 'Shut down the nodes and keep their disks',
    example: ['halt', '`lab up` starts them again'],
    options: existingLab,
    load: async () => (await import('../commands/stop.js')).halt,
  }),
  command({
    usage: 'destroy [lab]',
    summary: 'Delete a lab with its disks and snapshots',
    example: ['destroy vxlan-3node --yes', 'Delete the lab without asking'],
    options: (yargs) => yesOption(existingLab(yargs)),
    load: async () => (await import('../commands/stop.js')).destroy,
  }),
  command({
    usage: 'list',
    summary: 'List your labs and the shipped labs',
    example: ['list', 'Show the names that `lab up` accepts'],
    load: async () => (await import('../commands/list.js')).list,
  }),
  command({
    usage: 'init <name>',
    summary: 'Write a new lab file, with comments',
    example: ['init my-lab', 'Write my-lab.yaml'],
    options: (yargs) => yargs.positional('name', required()),
    load: async () => (await import('../commands/init.js')).init,
  }),
  command({
    usage: 'plan <lab>',
    summary: "Show a lab's addresses, and check its lab file",
    example: ['plan my-lab.yaml', 'Check the file without starting any node'],
    options: (yargs) =>
      forceOption(anyLab(yargs)).option('diagram', {
        type: 'string',
        describe: 'Also write a diagram to this file (default: NAME.svg)',
      }),
    load: async () => (await import('../commands/plan.js')).plan,
  }),
  command({
    usage: 'render <lab>',
    summary: 'Write the Vagrantfile, cloud-init, kubeadm files and manifests',
    example: ['render flannel-3node --out flannel', 'Write the files, to read them or to use them manually'],
    options: (yargs) =>
      forceOption(anyLab(yargs)).option('out', { ...text('The folder to write to'), demandOption: true }),
    load: async () => (await import('../commands/render.js')).render,
  }),
  command({
    usage: 'doctor [lab]',
    summary: 'Check that this computer can run a lab',
    example: ['doctor --provider virtualbox', 'Show why lab does not use VirtualBox'],
    options: anyLab,
    load: async () => (await import('../commands/doctor.js')).doctor,
  }),
];
