import type { ProviderName } from '../plan/plan.js';
import { hostLacks } from '../support/errors.js';
import { container } from './container/index.js';
import { libvirt } from './libvirt/index.js';
import type { Provider } from './provider.js';
import { virtualbox } from './virtualbox/index.js';

/** In the order of preference. */
export const PROVIDERS: Provider[] = [virtualbox, libvirt, container];

export function providerNamed(name: ProviderName): Provider {
  const provider = PROVIDERS.find((candidate) => candidate.name === name);
  if (!provider) throw hostLacks(`This release has no ${name} provider.`);
  return provider;
}
