import type { Remote } from '../remote/remote.js';
import { renderTemplate } from '../render/template.js';

const UNIT = 'lab-offline.service';
const FILE = `/etc/systemd/system/${UNIT}`;

/** Neither VirtualBox's NAT nor libvirt's can be closed and still give a default route, so a VM holds back itself. */
export async function setOffline(remote: Remote, offline: boolean): Promise<void> {
  if (offline) {
    const input = renderTemplate('node/offline.service', {});
    await remote.run(`[ -e ${FILE} ] || { cat >${FILE}; systemctl enable --now --no-reload ${UNIT}; }`, { input });
  } else {
    await remote.run(`[ ! -e ${FILE} ] || { systemctl disable --now --no-reload ${UNIT}; rm ${FILE}; }`);
  }
}
