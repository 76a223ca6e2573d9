import type { ProviderName } from '../plan/plan.js';
import { hostLacks } from '../support/errors.js';
import { container } from './container/index.js';
import type { Provider } from './provider.js';

/** In the order of preference. */
export const PROVIDERS: Provider[] = [container];

export function providerNamed(name: ProviderName): Provider {
  const provider = PROVIDERS.find((candidate) => candidate.name === name);
  if (!provider) throw hostLacks(`This release has no ${name} provider.`);
  return provider;
}
