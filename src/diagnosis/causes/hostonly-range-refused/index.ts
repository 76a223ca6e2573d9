import type { Cause } from '../cause.js';
import { certain, likely, possible } from '../post-rule.js';

export const cause: Cause = {
  order: 30,
  title: 'VirtualBox does not allow the address of the private network',
  chain: [
    'Since 6.1.28, VirtualBox on Linux and macOS allows host-only networks only within 192.168.56.0/21, unless /etc/vbox/networks.conf says otherwise.',
    'The Vagrantfile asks for an address outside that, so the network is not made and the VM does not start.',
  ],
  fix: [
    {
      on: 'the computer that runs the VMs',
      to: 'Either move the addresses in the Vagrantfile into 192.168.56.0/21, or allow your range as well.',
      run: [
        'sudo mkdir -p /etc/vbox',
        "echo '* 192.168.56.0/21 <node-range>' | sudo tee -a /etc/vbox/networks.conf",
        'vagrant reload',
      ],
    },
  ],
  test: {
    on: 'the computer that runs the VMs',
    run: 'cat /etc/vbox/networks.conf',
    expect: "There is no such file, or none of its ranges holds the VM's address.",
  },
  inPost: ({ printed }) =>
    certain(printed(/host-only network is not within the|address used to be within the allowed/)) ??
    likely(printed(/E_ACCESSDENIED/), printed(/hostonlyif|EnableStaticIPConfig|HostNetworkInterfaceWrap/)) ??
    possible(printed(/VBoxManage: error: Code E_ACCESSDENIED/)),
};
