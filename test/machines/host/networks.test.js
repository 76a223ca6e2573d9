import test from 'ava';
import { parseNetworksConf, parseRoutes } from '../../../dist/machines/host/networks.js';

const routes = (output, platform) => parseRoutes(output, platform).map(({ range, device }) => `${range} ${device}`);

test("Linux's routes include a VPN's own table, and leave out default and local ones", (t) => {
  const output = `default via 192.168.1.1 dev wlan0 proto dhcp
0.0.0.0/1 via 10.8.0.1 dev tun0
10.0.0.0/8 dev wg0 table 51820 scope link
172.17.0.0/16 dev docker0 proto kernel scope link src 172.17.0.1 linkdown
local 127.0.0.0/8 dev lo table local proto kernel scope host src 127.0.0.1`;
  t.deepEqual(routes(output, 'linux'), ['10.0.0.0/8 wg0', '172.17.0.0/16 docker0']);
});

test("macOS's shortened networks are written out", (t) => {
  const output = `Destination        Gateway            Flags               Netif Expire
default            192.168.1.1        UGScg                 en0
10.20/14           10.20.0.1          UGSc                utun3
127                127.0.0.1          UCS                   lo0
192.168.1          link#11            UCS                   en0      !
192.168.1.1/32     link#11            UCS                   en0      !
224.0.0/4          link#11            UmCS                  en0      !`;
  t.deepEqual(routes(output, 'darwin'), ['10.20.0.0/14 utun3', '192.168.1.0/24 en0']);
});

test("Windows's routes are read in any language", (t) => {
  const output = `     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0    192.168.178.1   192.168.178.20     35\r
    192.168.178.0    255.255.255.0   Auf Verbindung    192.168.178.20    291\r
  255.255.255.255  255.255.255.255   Auf Verbindung         127.0.0.1    331\r`;
  t.deepEqual(routes(output, 'win32'), ['192.168.178.0/24 192.168.178.20']);
});

test("networks.conf replaces VirtualBox's default", (t) => {
  t.deepEqual(parseNetworksConf(undefined), ['192.168.56.0/21']);
  t.deepEqual(parseNetworksConf('# * 1.0.0.0/8\n* 10.0.0.0/8 2001::/64 172.16.0.0/12\r\n'), [
    '10.0.0.0/8',
    '172.16.0.0/12',
  ]);
  t.deepEqual(parseNetworksConf(''), []);
});
