import type { ProviderName } from '../../config/providers.js';
import { container } from './container/index.js';
import { incusProvider } from './incus/index.js';
import { libvirt } from './libvirt/index.js';
import type { Provider } from './provider.js';
import { qemu } from './qemu/index.js';
import { virtualbox } from './virtualbox/index.js';

export const PROVIDERS: Record<ProviderName, Provider> = {
  virtualbox,
  libvirt,
  qemu,
  container,
  incus: incusProvider('incus'),
  'incus-container': incusProvider('incus-container'),
};
