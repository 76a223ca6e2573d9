// The fields of the documents that lab gives to kubeadm, for Kubernetes 1.31 to 1.37. Most hosts have no kubeadm to
// ask, and a wrong field would otherwise show only after the nodes have booted.

/** A list is `[ITEM]`. A map whose keys the user chooses is `{'*': VALUE}`. `any` is not checked. */
export type FieldType = ScalarType | 'any' | [FieldType] | Fields;
export type ScalarType = 'string' | 'integer' | 'number' | 'boolean' | 'duration';
export interface Fields {
  [name: string]: FieldType;
}

function all(type: FieldType, names: string): Fields {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, type]));
}

const flags: FieldType = [all('string', 'name value')];
const variables: FieldType = [{ ...all('string', 'name value'), valueFrom: 'any' }];
const taints: FieldType = [all('string', 'key value effect timeAdded')];
const featureGates: FieldType = { '*': 'boolean' };
const image = all('string', 'imageRepository imageTag');

const component: Fields = {
  extraArgs: flags,
  extraEnvs: variables,
  extraVolumes: [{ ...all('string', 'name hostPath mountPath pathType'), readOnly: 'boolean' }],
};

const initOrJoin: Fields = {
  dryRun: 'boolean',
  skipPhases: ['string'],
  patches: { directory: 'string' },
  nodeRegistration: {
    ...all('string', 'name criSocket imagePullPolicy'),
    imagePullSerial: 'boolean',
    ignorePreflightErrors: ['string'],
    kubeletExtraArgs: flags,
    taints,
  },
  timeouts: all(
    'duration',
    `controlPlaneComponentHealthCheck discovery etcdAPICall kubeletHealthCheck kubernetesAPICall tlsBootstrap
    upgradeManifests`,
  ),
};

const cluster: Fields = {
  ...all(
    'string',
    'certificatesDir clusterName controlPlaneEndpoint encryptionAlgorithm imageRepository kubernetesVersion',
  ),
  ...all('duration', 'caCertificateValidityPeriod certificateValidityPeriod'),
  networking: all('string', 'dnsDomain podSubnet serviceSubnet'),
  apiServer: { ...component, certSANs: ['string'] },
  controllerManager: component,
  scheduler: component,
  dns: { ...image, disabled: 'boolean' },
  proxy: { disabled: 'boolean' },
  etcd: {
    local: {
      ...image,
      ...all(['string'], 'peerCertSANs serverCertSANs'),
      dataDir: 'string',
      extraArgs: flags,
      extraEnvs: variables,
    },
    external: 'any',
  },
  featureGates,
};

const kubelet: Fields = {
  ...all(
    'boolean',
    `cgroupsPerQOS cpuCFSQuota enableContentionProfiling enableControllerAttachDetach enableDebugFlagsHandler
    enableDebuggingHandlers enableProfilingHandler enableServer enableSystemLogHandler enableSystemLogQuery failCgroupV1
    failSwapOn kernelMemcgNotification localStorageCapacityIsolation makeIPTablesUtilChains mergeDefaultEvictionSettings
    protectKernelDefaults registerNode rotateCertificates runOnce seccompDefault serializeImagePulls serverTLSBootstrap
    singleProcessOOMKill`,
  ),
  ...all(
    'string',
    `address cgroupDriver cgroupRoot clusterDomain configMapAndSecretChangeDetectionStrategy containerLogMaxSize
    containerRuntimeEndpoint contentType cpuManagerPolicy hairpinMode healthzBindAddress
    imagePullCredentialsVerificationPolicy imageServiceEndpoint kubeReservedCgroup kubeletCgroups memoryManagerPolicy
    memoryReservationPolicy podCIDR podLogsDir providerID reservedSystemCPUs resolvConf showHiddenMetricsForVersion
    staticPodPath staticPodURL systemCgroups systemReservedCgroup tlsCertFile tlsMinVersion tlsPrivateKeyFile
    topologyManagerPolicy topologyManagerScope volumePluginDir`,
  ),
  ...all(
    'duration',
    `containerLogMonitorInterval cpuCFSQuotaPeriod cpuManagerReconcilePeriod evictionPressureTransitionPeriod
    fileCheckFrequency httpCheckFrequency imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency
    nodeStatusUpdateFrequency runtimeRequestTimeout shutdownGracePeriod shutdownGracePeriodCriticalPods
    streamingConnectionIdleTimeout syncFrequency volumeStatsAggPeriod`,
  ),
  ...all(
    'integer',
    `containerLogMaxFiles containerLogMaxWorkers eventBurst eventRecordQPS evictionMaxPodGracePeriod healthzPort
    imageGCHighThresholdPercent imageGCLowThresholdPercent iptablesDropBit iptablesMasqueradeBit kubeAPIBurst kubeAPIQPS
    maxOpenFiles maxParallelImagePulls maxPods nodeLeaseDurationSeconds nodeStatusMaxImages oomScoreAdj podPidsLimit
    podsPerCore port readOnlyPort registryBurst registryPullQPS`,
  ),
  ...all(
    ['string'],
    'allowedUnsafeSysctls clusterDNS enforceNodeAllocatable preloadedImagesVerificationAllowlist tlsCipherSuites',
  ),
  ...all(
    { '*': 'string' },
    `cpuManagerPolicyOptions evictionHard evictionMinimumReclaim evictionSoft evictionSoftGracePeriod kubeReserved
    qosReserved systemReserved topologyManagerPolicyOptions`,
  ),
  ...all('any', 'logging reservedMemory tracing'),
  authentication: {
    anonymous: { enabled: 'boolean' },
    webhook: { cacheTTL: 'duration', enabled: 'boolean' },
    x509: { clientCAFile: 'string' },
  },
  authorization: { mode: 'string', webhook: all('duration', 'cacheAuthorizedTTL cacheUnauthorizedTTL') },
  crashLoopBackOff: { maxContainerRestartPeriod: 'duration' },
  featureGates,
  memorySwap: { swapBehavior: 'string' },
  memoryThrottlingFactor: 'number',
  registerWithTaints: taints,
  shutdownGracePeriodByPodPriority: [all('integer', 'priority shutdownGracePeriodSeconds')],
  staticPodURLHeader: { '*': ['string'] },
  tlsCurvePreferences: ['integer'],
  userNamespaces: { idsPerPod: 'integer' },
};

const syncPeriods = all('duration', 'minSyncPeriod syncPeriod');
const masquerade: Fields = { masqueradeAll: 'boolean', masqueradeBit: 'integer' };

const kubeProxy: Fields = {
  ...all(
    'string',
    `bindAddress clusterCIDR detectLocalMode healthzBindAddress hostnameOverride metricsBindAddress mode portRange
    showHiddenMetricsForVersion`,
  ),
  ...all('boolean', 'bindAddressHardFail enableProfiling windowsRunAsService'),
  ...all('any', 'clientConnection logging winkernel'),
  configSyncPeriod: 'duration',
  conntrack: {
    ...all('integer', 'maxPerCore min'),
    ...all('duration', 'tcpCloseWaitTimeout tcpEstablishedTimeout udpStreamTimeout udpTimeout'),
    tcpBeLiberal: 'boolean',
  },
  detectLocal: all('string', 'bridgeInterface interfaceNamePrefix'),
  featureGates,
  iptables: { ...syncPeriods, ...masquerade, localhostNodePorts: 'boolean' },
  ipvs: {
    ...syncPeriods,
    ...all('duration', 'tcpFinTimeout tcpTimeout udpTimeout'),
    excludeCIDRs: ['string'],
    scheduler: 'string',
    strictARP: 'boolean',
  },
  nftables: { ...syncPeriods, ...masquerade },
  nodePortAddresses: ['string'],
  oomScoreAdj: 'integer',
};

export const KUBEADM_FIELDS = {
  InitConfiguration: {
    ...initOrJoin,
    bootstrapTokens: [
      { ...all('string', 'description expires token'), ...all(['string'], 'groups usages'), ttl: 'duration' },
    ],
    certificateKey: 'string',
    localAPIEndpoint: 'any',
  },
  JoinConfiguration: { ...initOrJoin, caCertPath: 'string', ...all('any', 'controlPlane discovery') },
  ClusterConfiguration: cluster,
  KubeletConfiguration: kubelet,
  KubeProxyConfiguration: kubeProxy,
} satisfies Record<string, Fields>;

export type KubeadmKind = keyof typeof KUBEADM_FIELDS;
