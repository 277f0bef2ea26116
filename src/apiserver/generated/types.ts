// Written by `npm run schemas`. Do not edit.
import type { Json } from '../../json/json.ts';

export declare namespace admissionregistration {
  export type MutatingWebhookConfiguration = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    webhooks?: admissionregistration.MutatingWebhook[];
  };
  export type MutatingWebhook = {
    name: string;
    clientConfig: admissionregistration.WebhookClientConfig;
    rules?: admissionregistration.RuleWithOperations[];
    failurePolicy?: string;
    matchPolicy?: string;
    namespaceSelector?: meta.LabelSelector;
    objectSelector?: meta.LabelSelector;
    sideEffects: string | null;
    timeoutSeconds?: number;
    admissionReviewVersions: string[] | null;
    reinvocationPolicy?: string;
    matchConditions?: admissionregistration.MatchCondition[];
  };
  export type WebhookClientConfig = {
    url?: string;
    service?: admissionregistration.ServiceReference;
    caBundle?: string;
  };
  export type ServiceReference = {
    namespace: string;
    name: string;
    path?: string;
    port?: number;
  };
  export type RuleWithOperations = admissionregistration.Rule & {
    operations?: string[];
  };
  export type Rule = {
    apiGroups?: string[];
    apiVersions?: string[];
    resources?: string[];
    scope?: string;
  };
  export type MatchCondition = {
    name: string;
    expression: string;
  };
  export type ValidatingAdmissionPolicy = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: admissionregistration.ValidatingAdmissionPolicySpec;
    status: admissionregistration.ValidatingAdmissionPolicyStatus;
  };
  export type ValidatingAdmissionPolicySpec = {
    paramKind?: admissionregistration.ParamKind;
    matchConstraints?: admissionregistration.MatchResources;
    validations?: admissionregistration.Validation[];
    failurePolicy?: string;
    auditAnnotations?: admissionregistration.AuditAnnotation[];
    matchConditions?: admissionregistration.MatchCondition[];
    variables?: admissionregistration.Variable[];
  };
  export type ParamKind = {
    apiVersion?: string;
    kind?: string;
  };
  export type MatchResources = {
    namespaceSelector?: meta.LabelSelector;
    objectSelector?: meta.LabelSelector;
    resourceRules?: admissionregistration.NamedRuleWithOperations[];
    excludeResourceRules?: admissionregistration.NamedRuleWithOperations[];
    matchPolicy?: string;
  };
  export type NamedRuleWithOperations = admissionregistration.RuleWithOperations & {
    resourceNames?: string[];
  };
  export type Validation = {
    expression: string;
    message?: string;
    reason?: string;
    messageExpression?: string;
  };
  export type AuditAnnotation = {
    key: string;
    valueExpression: string;
  };
  export type Variable = {
    name: string;
    expression: string;
  };
  export type ValidatingAdmissionPolicyStatus = {
    observedGeneration?: number | bigint;
    typeChecking?: admissionregistration.TypeChecking;
    conditions?: meta.Condition[];
  };
  export type TypeChecking = {
    expressionWarnings?: admissionregistration.ExpressionWarning[];
  };
  export type ExpressionWarning = {
    fieldRef: string;
    warning: string;
  };
  export type ValidatingAdmissionPolicyBinding = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: admissionregistration.ValidatingAdmissionPolicyBindingSpec;
  };
  export type ValidatingAdmissionPolicyBindingSpec = {
    policyName?: string;
    paramRef?: admissionregistration.ParamRef;
    matchResources?: admissionregistration.MatchResources;
    validationActions?: string[];
  };
  export type ParamRef = {
    name?: string;
    namespace?: string;
    selector?: meta.LabelSelector;
    parameterNotFoundAction?: string;
  };
  export type ValidatingWebhookConfiguration = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    webhooks?: admissionregistration.ValidatingWebhook[];
  };
  export type ValidatingWebhook = {
    name: string;
    clientConfig: admissionregistration.WebhookClientConfig;
    rules?: admissionregistration.RuleWithOperations[];
    failurePolicy?: string;
    matchPolicy?: string;
    namespaceSelector?: meta.LabelSelector;
    objectSelector?: meta.LabelSelector;
    sideEffects: string | null;
    timeoutSeconds?: number;
    admissionReviewVersions: string[] | null;
    matchConditions?: admissionregistration.MatchCondition[];
  };
}

export declare namespace meta {
  export type TypeMeta = {
    kind?: string;
    apiVersion?: string;
  };
  export type ObjectMeta = {
    name?: string;
    generateName?: string;
    namespace?: string;
    selfLink?: string;
    uid?: string;
    resourceVersion?: string;
    generation?: number;
    creationTimestamp?: string;
    deletionTimestamp?: string;
    deletionGracePeriodSeconds?: number | bigint;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    ownerReferences?: meta.OwnerReference[];
    finalizers?: string[];
    managedFields?: meta.ManagedFieldsEntry[];
  };
  export type OwnerReference = {
    apiVersion: string;
    kind: string;
    name: string;
    uid: string;
    controller?: boolean;
    blockOwnerDeletion?: boolean;
  };
  export type ManagedFieldsEntry = {
    manager?: string;
    operation?: string;
    apiVersion?: string;
    time?: string;
    fieldsType?: string;
    fieldsV1?: Json;
    subresource?: string;
  };
  export type LabelSelector = {
    matchLabels?: Record<string, string>;
    matchExpressions?: meta.LabelSelectorRequirement[];
  };
  export type LabelSelectorRequirement = {
    key: string;
    operator: string;
    values?: string[];
  };
  export type Condition = {
    type: string;
    status: string;
    observedGeneration?: number | bigint;
    lastTransitionTime: string | null;
    reason: string;
    message: string;
  };
  export type FieldSelectorRequirement = {
    key: string;
    operator: string;
    values?: string[];
  };
  export type DeleteOptions = meta.TypeMeta & {
    gracePeriodSeconds?: number | bigint;
    preconditions?: meta.Preconditions;
    orphanDependents?: boolean;
    propagationPolicy?: string;
    dryRun?: string[];
    ignoreStoreReadErrorWithClusterBreakingPotential?: boolean;
  };
  export type Preconditions = {
    uid?: string;
    resourceVersion?: string;
  };
  export type Status = meta.TypeMeta & {
    metadata: meta.ListMeta;
    status?: string;
    message?: string;
    reason?: string;
    details?: meta.StatusDetails;
    code?: number;
  };
  export type ListMeta = {
    selfLink?: string;
    resourceVersion?: string;
    continue?: string;
    remainingItemCount?: number | bigint;
  };
  export type StatusDetails = {
    name?: string;
    group?: string;
    kind?: string;
    uid?: string;
    causes?: meta.StatusCause[];
    retryAfterSeconds?: number;
  };
  export type StatusCause = {
    reason?: string;
    message?: string;
    field?: string;
  };
}

export declare namespace apps {
  export type ControllerRevision = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    data: Json;
    revision: number | bigint;
  };
  export type DaemonSet = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: apps.DaemonSetSpec;
    status: apps.DaemonSetStatus;
  };
  export type DaemonSetSpec = {
    selector: meta.LabelSelector | null;
    template: core.PodTemplateSpec;
    updateStrategy: apps.DaemonSetUpdateStrategy;
    minReadySeconds?: number;
    revisionHistoryLimit?: number;
  };
  export type DaemonSetUpdateStrategy = {
    type?: string;
    rollingUpdate?: apps.RollingUpdateDaemonSet;
  };
  export type RollingUpdateDaemonSet = {
    maxUnavailable?: number | string;
    maxSurge?: number | string;
  };
  export type DaemonSetStatus = {
    currentNumberScheduled: number;
    numberMisscheduled: number;
    desiredNumberScheduled: number;
    numberReady: number;
    observedGeneration?: number | bigint;
    updatedNumberScheduled?: number;
    numberAvailable?: number;
    numberUnavailable?: number;
    collisionCount?: number;
    conditions?: apps.DaemonSetCondition[];
  };
  export type DaemonSetCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type Deployment = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: apps.DeploymentSpec;
    status: apps.DeploymentStatus;
  };
  export type DeploymentSpec = {
    replicas?: number;
    selector: meta.LabelSelector | null;
    template: core.PodTemplateSpec;
    strategy: apps.DeploymentStrategy;
    minReadySeconds?: number;
    revisionHistoryLimit?: number;
    paused?: boolean;
    progressDeadlineSeconds?: number;
  };
  export type DeploymentStrategy = {
    type?: string;
    rollingUpdate?: apps.RollingUpdateDeployment;
  };
  export type RollingUpdateDeployment = {
    maxUnavailable?: number | string;
    maxSurge?: number | string;
  };
  export type DeploymentStatus = {
    observedGeneration?: number | bigint;
    replicas?: number;
    updatedReplicas?: number;
    readyReplicas?: number;
    availableReplicas?: number;
    unavailableReplicas?: number;
    terminatingReplicas?: number;
    conditions?: apps.DeploymentCondition[];
    collisionCount?: number;
  };
  export type DeploymentCondition = {
    type: string;
    status: string;
    lastUpdateTime: string | null;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type ReplicaSet = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: apps.ReplicaSetSpec;
    status: apps.ReplicaSetStatus;
  };
  export type ReplicaSetSpec = {
    replicas?: number;
    minReadySeconds?: number;
    selector: meta.LabelSelector | null;
    template: core.PodTemplateSpec;
  };
  export type ReplicaSetStatus = {
    replicas: number;
    fullyLabeledReplicas?: number;
    readyReplicas?: number;
    availableReplicas?: number;
    terminatingReplicas?: number;
    observedGeneration?: number | bigint;
    conditions?: apps.ReplicaSetCondition[];
  };
  export type ReplicaSetCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type StatefulSet = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: apps.StatefulSetSpec;
    status: apps.StatefulSetStatus;
  };
  export type StatefulSetSpec = {
    replicas?: number;
    selector: meta.LabelSelector | null;
    template: core.PodTemplateSpec;
    volumeClaimTemplates?: core.PersistentVolumeClaim[];
    serviceName: string;
    podManagementPolicy?: string;
    updateStrategy: apps.StatefulSetUpdateStrategy;
    revisionHistoryLimit?: number;
    minReadySeconds?: number;
    persistentVolumeClaimRetentionPolicy?: apps.StatefulSetPersistentVolumeClaimRetentionPolicy;
    ordinals?: apps.StatefulSetOrdinals;
  };
  export type StatefulSetUpdateStrategy = {
    type?: string;
    rollingUpdate?: apps.RollingUpdateStatefulSetStrategy;
  };
  export type RollingUpdateStatefulSetStrategy = {
    partition?: number;
    maxUnavailable?: number | string;
  };
  export type StatefulSetPersistentVolumeClaimRetentionPolicy = {
    whenDeleted?: string;
    whenScaled?: string;
  };
  export type StatefulSetOrdinals = {
    start: number;
  };
  export type StatefulSetStatus = {
    observedGeneration?: number | bigint;
    replicas: number;
    readyReplicas?: number;
    currentReplicas?: number;
    updatedReplicas?: number;
    currentRevision?: string;
    updateRevision?: string;
    collisionCount?: number;
    conditions?: apps.StatefulSetCondition[];
    availableReplicas: number;
  };
  export type StatefulSetCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
}

export declare namespace core {
  export type PodTemplateSpec = {
    metadata: meta.ObjectMeta;
    spec: core.PodSpec;
  };
  export type PodSpec = {
    volumes?: core.Volume[];
    initContainers?: core.Container[];
    containers: core.Container[] | null;
    ephemeralContainers?: core.EphemeralContainer[];
    restartPolicy?: string;
    terminationGracePeriodSeconds?: number | bigint;
    activeDeadlineSeconds?: number | bigint;
    dnsPolicy?: string;
    nodeSelector?: Record<string, string>;
    serviceAccountName?: string;
    serviceAccount?: string;
    automountServiceAccountToken?: boolean;
    nodeName?: string;
    hostNetwork?: boolean;
    hostPID?: boolean;
    hostIPC?: boolean;
    shareProcessNamespace?: boolean;
    securityContext?: core.PodSecurityContext;
    imagePullSecrets?: core.LocalObjectReference[];
    hostname?: string;
    subdomain?: string;
    affinity?: core.Affinity;
    schedulerName?: string;
    tolerations?: core.Toleration[];
    hostAliases?: core.HostAlias[];
    priorityClassName?: string;
    priority?: number;
    dnsConfig?: core.PodDNSConfig;
    readinessGates?: core.PodReadinessGate[];
    runtimeClassName?: string;
    enableServiceLinks?: boolean;
    preemptionPolicy?: string;
    overhead?: Record<string, string>;
    topologySpreadConstraints?: core.TopologySpreadConstraint[];
    setHostnameAsFQDN?: boolean;
    os?: core.PodOS;
    hostUsers?: boolean;
    schedulingGates?: core.PodSchedulingGate[];
    resourceClaims?: core.PodResourceClaim[];
    resources?: core.ResourceRequirements;
    hostnameOverride?: string;
  };
  export type Volume = core.VolumeSource & {
    name: string;
  };
  export type VolumeSource = {
    hostPath?: core.HostPathVolumeSource;
    emptyDir?: core.EmptyDirVolumeSource;
    gcePersistentDisk?: core.GCEPersistentDiskVolumeSource;
    awsElasticBlockStore?: core.AWSElasticBlockStoreVolumeSource;
    gitRepo?: core.GitRepoVolumeSource;
    secret?: core.SecretVolumeSource;
    nfs?: core.NFSVolumeSource;
    iscsi?: core.ISCSIVolumeSource;
    glusterfs?: core.GlusterfsVolumeSource;
    persistentVolumeClaim?: core.PersistentVolumeClaimVolumeSource;
    rbd?: core.RBDVolumeSource;
    flexVolume?: core.FlexVolumeSource;
    cinder?: core.CinderVolumeSource;
    cephfs?: core.CephFSVolumeSource;
    flocker?: core.FlockerVolumeSource;
    downwardAPI?: core.DownwardAPIVolumeSource;
    fc?: core.FCVolumeSource;
    azureFile?: core.AzureFileVolumeSource;
    configMap?: core.ConfigMapVolumeSource;
    vsphereVolume?: core.VsphereVirtualDiskVolumeSource;
    quobyte?: core.QuobyteVolumeSource;
    azureDisk?: core.AzureDiskVolumeSource;
    photonPersistentDisk?: core.PhotonPersistentDiskVolumeSource;
    projected?: core.ProjectedVolumeSource;
    portworxVolume?: core.PortworxVolumeSource;
    scaleIO?: core.ScaleIOVolumeSource;
    storageos?: core.StorageOSVolumeSource;
    csi?: core.CSIVolumeSource;
    ephemeral?: core.EphemeralVolumeSource;
    image?: core.ImageVolumeSource;
  };
  export type HostPathVolumeSource = {
    path: string;
    type?: string;
  };
  export type EmptyDirVolumeSource = {
    medium?: string;
    sizeLimit?: string;
  };
  export type GCEPersistentDiskVolumeSource = {
    pdName: string;
    fsType?: string;
    partition?: number;
    readOnly?: boolean;
  };
  export type AWSElasticBlockStoreVolumeSource = {
    volumeID: string;
    fsType?: string;
    partition?: number;
    readOnly?: boolean;
  };
  export type GitRepoVolumeSource = {
    repository: string;
    revision?: string;
    directory?: string;
  };
  export type SecretVolumeSource = {
    secretName?: string;
    items?: core.KeyToPath[];
    defaultMode?: number;
    optional?: boolean;
  };
  export type KeyToPath = {
    key: string;
    path: string;
    mode?: number;
  };
  export type NFSVolumeSource = {
    server: string;
    path: string;
    readOnly?: boolean;
  };
  export type ISCSIVolumeSource = {
    targetPortal: string;
    iqn: string;
    lun: number;
    iscsiInterface?: string;
    fsType?: string;
    readOnly?: boolean;
    portals?: string[];
    chapAuthDiscovery?: boolean;
    chapAuthSession?: boolean;
    secretRef?: core.LocalObjectReference;
    initiatorName?: string;
  };
  export type LocalObjectReference = {
    name?: string;
  };
  export type GlusterfsVolumeSource = {
    endpoints: string;
    path: string;
    readOnly?: boolean;
  };
  export type PersistentVolumeClaimVolumeSource = {
    claimName: string;
    readOnly?: boolean;
  };
  export type RBDVolumeSource = {
    monitors: string[] | null;
    image: string;
    fsType?: string;
    pool?: string;
    user?: string;
    keyring?: string;
    secretRef?: core.LocalObjectReference;
    readOnly?: boolean;
  };
  export type FlexVolumeSource = {
    driver: string;
    fsType?: string;
    secretRef?: core.LocalObjectReference;
    readOnly?: boolean;
    options?: Record<string, string>;
  };
  export type CinderVolumeSource = {
    volumeID: string;
    fsType?: string;
    readOnly?: boolean;
    secretRef?: core.LocalObjectReference;
  };
  export type CephFSVolumeSource = {
    monitors: string[] | null;
    path?: string;
    user?: string;
    secretFile?: string;
    secretRef?: core.LocalObjectReference;
    readOnly?: boolean;
  };
  export type FlockerVolumeSource = {
    datasetName?: string;
    datasetUUID?: string;
  };
  export type DownwardAPIVolumeSource = {
    items?: core.DownwardAPIVolumeFile[];
    defaultMode?: number;
  };
  export type DownwardAPIVolumeFile = {
    path: string;
    fieldRef?: core.ObjectFieldSelector;
    resourceFieldRef?: core.ResourceFieldSelector;
    mode?: number;
  };
  export type ObjectFieldSelector = {
    apiVersion?: string;
    fieldPath: string;
  };
  export type ResourceFieldSelector = {
    containerName?: string;
    resource: string;
    divisor: string;
  };
  export type FCVolumeSource = {
    targetWWNs?: string[];
    lun?: number;
    fsType?: string;
    readOnly?: boolean;
    wwids?: string[];
  };
  export type AzureFileVolumeSource = {
    secretName: string;
    shareName: string;
    readOnly?: boolean;
  };
  export type ConfigMapVolumeSource = core.LocalObjectReference & {
    items?: core.KeyToPath[];
    defaultMode?: number;
    optional?: boolean;
  };
  export type VsphereVirtualDiskVolumeSource = {
    volumePath: string;
    fsType?: string;
    storagePolicyName?: string;
    storagePolicyID?: string;
  };
  export type QuobyteVolumeSource = {
    registry: string;
    volume: string;
    readOnly?: boolean;
    user?: string;
    group?: string;
    tenant?: string;
  };
  export type AzureDiskVolumeSource = {
    diskName: string;
    diskURI: string;
    cachingMode?: string;
    fsType?: string;
    readOnly?: boolean;
    kind?: string;
  };
  export type PhotonPersistentDiskVolumeSource = {
    pdID: string;
    fsType?: string;
  };
  export type ProjectedVolumeSource = {
    sources: core.VolumeProjection[] | null;
    defaultMode?: number;
  };
  export type VolumeProjection = {
    secret?: core.SecretProjection;
    downwardAPI?: core.DownwardAPIProjection;
    configMap?: core.ConfigMapProjection;
    serviceAccountToken?: core.ServiceAccountTokenProjection;
    clusterTrustBundle?: core.ClusterTrustBundleProjection;
    podCertificate?: core.PodCertificateProjection;
  };
  export type SecretProjection = core.LocalObjectReference & {
    items?: core.KeyToPath[];
    optional?: boolean;
  };
  export type DownwardAPIProjection = {
    items?: core.DownwardAPIVolumeFile[];
  };
  export type ConfigMapProjection = core.LocalObjectReference & {
    items?: core.KeyToPath[];
    optional?: boolean;
  };
  export type ServiceAccountTokenProjection = {
    audience?: string;
    expirationSeconds?: number | bigint;
    path: string;
  };
  export type ClusterTrustBundleProjection = {
    name?: string;
    signerName?: string;
    labelSelector?: meta.LabelSelector;
    optional?: boolean;
    path: string;
  };
  export type PodCertificateProjection = {
    signerName?: string;
    keyType?: string;
    maxExpirationSeconds?: number;
    credentialBundlePath?: string;
    keyPath?: string;
    certificateChainPath?: string;
  };
  export type PortworxVolumeSource = {
    volumeID: string;
    fsType?: string;
    readOnly?: boolean;
  };
  export type ScaleIOVolumeSource = {
    gateway: string;
    system: string;
    secretRef: core.LocalObjectReference | null;
    sslEnabled?: boolean;
    protectionDomain?: string;
    storagePool?: string;
    storageMode?: string;
    volumeName?: string;
    fsType?: string;
    readOnly?: boolean;
  };
  export type StorageOSVolumeSource = {
    volumeName?: string;
    volumeNamespace?: string;
    fsType?: string;
    readOnly?: boolean;
    secretRef?: core.LocalObjectReference;
  };
  export type CSIVolumeSource = {
    driver: string;
    readOnly?: boolean;
    fsType?: string;
    volumeAttributes?: Record<string, string>;
    nodePublishSecretRef?: core.LocalObjectReference;
  };
  export type EphemeralVolumeSource = {
    volumeClaimTemplate?: core.PersistentVolumeClaimTemplate;
  };
  export type PersistentVolumeClaimTemplate = {
    metadata: meta.ObjectMeta;
    spec: core.PersistentVolumeClaimSpec;
  };
  export type PersistentVolumeClaimSpec = {
    accessModes?: string[];
    selector?: meta.LabelSelector;
    resources: core.VolumeResourceRequirements;
    volumeName?: string;
    storageClassName?: string;
    volumeMode?: string;
    dataSource?: core.TypedLocalObjectReference;
    dataSourceRef?: core.TypedObjectReference;
    volumeAttributesClassName?: string;
  };
  export type VolumeResourceRequirements = {
    limits?: Record<string, string>;
    requests?: Record<string, string>;
  };
  export type TypedLocalObjectReference = {
    apiGroup: string | null;
    kind: string;
    name: string;
  };
  export type TypedObjectReference = {
    apiGroup: string | null;
    kind: string;
    name: string;
    namespace?: string;
  };
  export type ImageVolumeSource = {
    reference?: string;
    pullPolicy?: string;
  };
  export type Container = {
    name: string;
    image?: string;
    command?: string[];
    args?: string[];
    workingDir?: string;
    ports?: core.ContainerPort[];
    envFrom?: core.EnvFromSource[];
    env?: core.EnvVar[];
    resources: core.ResourceRequirements;
    resizePolicy?: core.ContainerResizePolicy[];
    restartPolicy?: string;
    restartPolicyRules?: core.ContainerRestartRule[];
    volumeMounts?: core.VolumeMount[];
    volumeDevices?: core.VolumeDevice[];
    livenessProbe?: core.Probe;
    readinessProbe?: core.Probe;
    startupProbe?: core.Probe;
    lifecycle?: core.Lifecycle;
    terminationMessagePath?: string;
    terminationMessagePolicy?: string;
    imagePullPolicy?: string;
    securityContext?: core.SecurityContext;
    stdin?: boolean;
    stdinOnce?: boolean;
    tty?: boolean;
  };
  export type ContainerPort = {
    name?: string;
    hostPort?: number;
    containerPort: number;
    protocol?: string;
    hostIP?: string;
  };
  export type EnvFromSource = {
    prefix?: string;
    configMapRef?: core.ConfigMapEnvSource;
    secretRef?: core.SecretEnvSource;
  };
  export type ConfigMapEnvSource = core.LocalObjectReference & {
    optional?: boolean;
  };
  export type SecretEnvSource = core.LocalObjectReference & {
    optional?: boolean;
  };
  export type EnvVar = {
    name: string;
    value?: string;
    valueFrom?: core.EnvVarSource;
  };
  export type EnvVarSource = {
    fieldRef?: core.ObjectFieldSelector;
    resourceFieldRef?: core.ResourceFieldSelector;
    configMapKeyRef?: core.ConfigMapKeySelector;
    secretKeyRef?: core.SecretKeySelector;
    fileKeyRef?: core.FileKeySelector;
  };
  export type ConfigMapKeySelector = core.LocalObjectReference & {
    key: string;
    optional?: boolean;
  };
  export type SecretKeySelector = core.LocalObjectReference & {
    key: string;
    optional?: boolean;
  };
  export type FileKeySelector = {
    volumeName: string;
    path: string;
    key: string;
    optional?: boolean;
  };
  export type ResourceRequirements = {
    limits?: Record<string, string>;
    requests?: Record<string, string>;
    claims?: core.ResourceClaim[];
  };
  export type ResourceClaim = {
    name: string;
    request?: string;
  };
  export type ContainerResizePolicy = {
    resourceName: string;
    restartPolicy: string;
  };
  export type ContainerRestartRule = {
    action?: string;
    exitCodes?: core.ContainerRestartRuleOnExitCodes;
  };
  export type ContainerRestartRuleOnExitCodes = {
    operator?: string;
    values?: number[];
  };
  export type VolumeMount = {
    name: string;
    readOnly?: boolean;
    recursiveReadOnly?: string;
    mountPath: string;
    subPath?: string;
    mountPropagation?: string;
    subPathExpr?: string;
  };
  export type VolumeDevice = {
    name: string;
    devicePath: string;
  };
  export type Probe = core.ProbeHandler & {
    initialDelaySeconds?: number;
    timeoutSeconds?: number;
    periodSeconds?: number;
    successThreshold?: number;
    failureThreshold?: number;
    terminationGracePeriodSeconds?: number | bigint;
  };
  export type ProbeHandler = {
    exec?: core.ExecAction;
    httpGet?: core.HTTPGetAction;
    tcpSocket?: core.TCPSocketAction;
    grpc?: core.GRPCAction;
  };
  export type ExecAction = {
    command?: string[];
  };
  export type HTTPGetAction = {
    path?: string;
    port: number | string;
    host?: string;
    scheme?: string;
    httpHeaders?: core.HTTPHeader[];
  };
  export type HTTPHeader = {
    name: string;
    value: string;
  };
  export type TCPSocketAction = {
    port: number | string;
    host?: string;
  };
  export type GRPCAction = {
    port: number;
    service: string | null;
  };
  export type Lifecycle = {
    postStart?: core.LifecycleHandler;
    preStop?: core.LifecycleHandler;
    stopSignal?: string;
  };
  export type LifecycleHandler = {
    exec?: core.ExecAction;
    httpGet?: core.HTTPGetAction;
    tcpSocket?: core.TCPSocketAction;
    sleep?: core.SleepAction;
  };
  export type SleepAction = {
    seconds: number | bigint;
  };
  export type SecurityContext = {
    capabilities?: core.Capabilities;
    privileged?: boolean;
    seLinuxOptions?: core.SELinuxOptions;
    windowsOptions?: core.WindowsSecurityContextOptions;
    runAsUser?: number | bigint;
    runAsGroup?: number | bigint;
    runAsNonRoot?: boolean;
    readOnlyRootFilesystem?: boolean;
    allowPrivilegeEscalation?: boolean;
    procMount?: string;
    seccompProfile?: core.SeccompProfile;
    appArmorProfile?: core.AppArmorProfile;
  };
  export type Capabilities = {
    add?: string[];
    drop?: string[];
  };
  export type SELinuxOptions = {
    user?: string;
    role?: string;
    type?: string;
    level?: string;
  };
  export type WindowsSecurityContextOptions = {
    gmsaCredentialSpecName?: string;
    gmsaCredentialSpec?: string;
    runAsUserName?: string;
    hostProcess?: boolean;
  };
  export type SeccompProfile = {
    type: string;
    localhostProfile?: string;
  };
  export type AppArmorProfile = {
    type: string;
    localhostProfile?: string;
  };
  export type EphemeralContainer = core.EphemeralContainerCommon & {
    targetContainerName?: string;
  };
  export type EphemeralContainerCommon = {
    name: string;
    image?: string;
    command?: string[];
    args?: string[];
    workingDir?: string;
    ports?: core.ContainerPort[];
    envFrom?: core.EnvFromSource[];
    env?: core.EnvVar[];
    resources: core.ResourceRequirements;
    resizePolicy?: core.ContainerResizePolicy[];
    restartPolicy?: string;
    restartPolicyRules?: core.ContainerRestartRule[];
    volumeMounts?: core.VolumeMount[];
    volumeDevices?: core.VolumeDevice[];
    livenessProbe?: core.Probe;
    readinessProbe?: core.Probe;
    startupProbe?: core.Probe;
    lifecycle?: core.Lifecycle;
    terminationMessagePath?: string;
    terminationMessagePolicy?: string;
    imagePullPolicy?: string;
    securityContext?: core.SecurityContext;
    stdin?: boolean;
    stdinOnce?: boolean;
    tty?: boolean;
  };
  export type PodSecurityContext = {
    seLinuxOptions?: core.SELinuxOptions;
    windowsOptions?: core.WindowsSecurityContextOptions;
    runAsUser?: number | bigint;
    runAsGroup?: number | bigint;
    runAsNonRoot?: boolean;
    supplementalGroups?: (number | bigint)[];
    supplementalGroupsPolicy?: string;
    fsGroup?: number | bigint;
    sysctls?: core.Sysctl[];
    fsGroupChangePolicy?: string;
    seccompProfile?: core.SeccompProfile;
    appArmorProfile?: core.AppArmorProfile;
    seLinuxChangePolicy?: string;
  };
  export type Sysctl = {
    name: string;
    value: string;
  };
  export type Affinity = {
    nodeAffinity?: core.NodeAffinity;
    podAffinity?: core.PodAffinity;
    podAntiAffinity?: core.PodAntiAffinity;
  };
  export type NodeAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution?: core.NodeSelector;
    preferredDuringSchedulingIgnoredDuringExecution?: core.PreferredSchedulingTerm[];
  };
  export type NodeSelector = {
    nodeSelectorTerms: core.NodeSelectorTerm[] | null;
  };
  export type NodeSelectorTerm = {
    matchExpressions?: core.NodeSelectorRequirement[];
    matchFields?: core.NodeSelectorRequirement[];
  };
  export type NodeSelectorRequirement = {
    key: string;
    operator: string;
    values?: string[];
  };
  export type PreferredSchedulingTerm = {
    weight: number;
    preference: core.NodeSelectorTerm;
  };
  export type PodAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution?: core.PodAffinityTerm[];
    preferredDuringSchedulingIgnoredDuringExecution?: core.WeightedPodAffinityTerm[];
  };
  export type PodAffinityTerm = {
    labelSelector?: meta.LabelSelector;
    namespaces?: string[];
    topologyKey: string;
    namespaceSelector?: meta.LabelSelector;
    matchLabelKeys?: string[];
    mismatchLabelKeys?: string[];
  };
  export type WeightedPodAffinityTerm = {
    weight: number;
    podAffinityTerm: core.PodAffinityTerm;
  };
  export type PodAntiAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution?: core.PodAffinityTerm[];
    preferredDuringSchedulingIgnoredDuringExecution?: core.WeightedPodAffinityTerm[];
  };
  export type Toleration = {
    key?: string;
    operator?: string;
    value?: string;
    effect?: string;
    tolerationSeconds?: number | bigint;
  };
  export type HostAlias = {
    ip: string;
    hostnames?: string[];
  };
  export type PodDNSConfig = {
    nameservers?: string[];
    searches?: string[];
    options?: core.PodDNSConfigOption[];
  };
  export type PodDNSConfigOption = {
    name?: string;
    value?: string;
  };
  export type PodReadinessGate = {
    conditionType: string;
  };
  export type TopologySpreadConstraint = {
    maxSkew: number;
    topologyKey: string;
    whenUnsatisfiable: string;
    labelSelector?: meta.LabelSelector;
    minDomains?: number;
    nodeAffinityPolicy?: string;
    nodeTaintsPolicy?: string;
    matchLabelKeys?: string[];
  };
  export type PodOS = {
    name: string;
  };
  export type PodSchedulingGate = {
    name: string;
  };
  export type PodResourceClaim = {
    name: string;
    resourceClaimName?: string;
    resourceClaimTemplateName?: string;
  };
  export type PersistentVolumeClaim = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.PersistentVolumeClaimSpec;
    status: core.PersistentVolumeClaimStatus;
  };
  export type PersistentVolumeClaimStatus = {
    phase?: string;
    accessModes?: string[];
    capacity?: Record<string, string>;
    conditions?: core.PersistentVolumeClaimCondition[];
    allocatedResources?: Record<string, string>;
    allocatedResourceStatuses?: Record<string, string>;
    currentVolumeAttributesClassName?: string;
    modifyVolumeStatus?: core.ModifyVolumeStatus;
  };
  export type PersistentVolumeClaimCondition = {
    type: string;
    status: string;
    lastProbeTime: string | null;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type ModifyVolumeStatus = {
    targetVolumeAttributesClassName?: string;
    status: string;
  };
  export type ObjectReference = {
    kind?: string;
    namespace?: string;
    name?: string;
    uid?: string;
    apiVersion?: string;
    resourceVersion?: string;
    fieldPath?: string;
  };
  export type Binding = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    target: core.ObjectReference;
  };
  export type ComponentStatus = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    conditions?: core.ComponentCondition[];
  };
  export type ComponentCondition = {
    type: string;
    status: string;
    message?: string;
    error?: string;
  };
  export type ConfigMap = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    immutable?: boolean;
    data?: Record<string, string>;
    binaryData?: Record<string, string>;
  };
  export type Endpoints = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    subsets?: core.EndpointSubset[];
  };
  export type EndpointSubset = {
    addresses?: core.EndpointAddress[];
    notReadyAddresses?: core.EndpointAddress[];
    ports?: core.EndpointPort[];
  };
  export type EndpointAddress = {
    ip: string;
    hostname?: string;
    nodeName?: string;
    targetRef?: core.ObjectReference;
  };
  export type EndpointPort = {
    name?: string;
    port: number;
    protocol?: string;
    appProtocol?: string;
  };
  export type Event = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    involvedObject: core.ObjectReference;
    reason?: string;
    message?: string;
    source: core.EventSource;
    firstTimestamp: string | null;
    lastTimestamp: string | null;
    count?: number;
    type?: string;
    eventTime: string | null;
    series?: core.EventSeries;
    action?: string;
    related?: core.ObjectReference;
    reportingComponent: string;
    reportingInstance: string;
  };
  export type EventSource = {
    component?: string;
    host?: string;
  };
  export type EventSeries = {
    count?: number;
    lastObservedTime: string | null;
  };
  export type LimitRange = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.LimitRangeSpec;
  };
  export type LimitRangeSpec = {
    limits: core.LimitRangeItem[] | null;
  };
  export type LimitRangeItem = {
    type: string;
    max?: Record<string, string>;
    min?: Record<string, string>;
    default?: Record<string, string>;
    defaultRequest?: Record<string, string>;
    maxLimitRequestRatio?: Record<string, string>;
  };
  export type Namespace = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.NamespaceSpec;
    status: core.NamespaceStatus;
  };
  export type NamespaceSpec = {
    finalizers?: string[];
  };
  export type NamespaceStatus = {
    phase?: string;
    conditions?: core.NamespaceCondition[];
  };
  export type NamespaceCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type Node = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.NodeSpec;
    status: core.NodeStatus;
  };
  export type NodeSpec = {
    podCIDR?: string;
    podCIDRs?: string[];
    providerID?: string;
    unschedulable?: boolean;
    taints?: core.Taint[];
    configSource?: core.NodeConfigSource;
    externalID?: string;
  };
  export type Taint = {
    key: string;
    value?: string;
    effect: string;
    timeAdded?: string;
  };
  export type NodeConfigSource = {
    configMap?: core.ConfigMapNodeConfigSource;
  };
  export type ConfigMapNodeConfigSource = {
    namespace: string;
    name: string;
    uid?: string;
    resourceVersion?: string;
    kubeletConfigKey: string;
  };
  export type NodeStatus = {
    capacity?: Record<string, string>;
    allocatable?: Record<string, string>;
    phase?: string;
    conditions?: core.NodeCondition[];
    addresses?: core.NodeAddress[];
    daemonEndpoints: core.NodeDaemonEndpoints;
    nodeInfo: core.NodeSystemInfo;
    images?: core.ContainerImage[];
    volumesInUse?: string[];
    volumesAttached?: core.AttachedVolume[];
    config?: core.NodeConfigStatus;
    runtimeHandlers?: core.NodeRuntimeHandler[];
    features?: core.NodeFeatures;
  };
  export type NodeCondition = {
    type: string;
    status: string;
    lastHeartbeatTime: string | null;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type NodeAddress = {
    type: string;
    address: string;
  };
  export type NodeDaemonEndpoints = {
    kubeletEndpoint: core.DaemonEndpoint;
  };
  export type DaemonEndpoint = {
    Port: number;
  };
  export type NodeSystemInfo = {
    machineID: string;
    systemUUID: string;
    bootID: string;
    kernelVersion: string;
    osImage: string;
    containerRuntimeVersion: string;
    kubeletVersion: string;
    kubeProxyVersion: string;
    operatingSystem: string;
    architecture: string;
    swap?: core.NodeSwapStatus;
  };
  export type NodeSwapStatus = {
    capacity?: number | bigint;
  };
  export type ContainerImage = {
    names: string[] | null;
    sizeBytes?: number | bigint;
  };
  export type AttachedVolume = {
    name: string;
    devicePath: string;
  };
  export type NodeConfigStatus = {
    assigned?: core.NodeConfigSource;
    active?: core.NodeConfigSource;
    lastKnownGood?: core.NodeConfigSource;
    error?: string;
  };
  export type NodeRuntimeHandler = {
    name: string;
    features?: core.NodeRuntimeHandlerFeatures;
  };
  export type NodeRuntimeHandlerFeatures = {
    recursiveReadOnlyMounts?: boolean;
    userNamespaces?: boolean;
  };
  export type NodeFeatures = {
    supplementalGroupsPolicy?: boolean;
  };
  export type PersistentVolume = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.PersistentVolumeSpec;
    status: core.PersistentVolumeStatus;
  };
  export type PersistentVolumeSpec = core.PersistentVolumeSource & {
    capacity?: Record<string, string>;
    accessModes?: string[];
    claimRef?: core.ObjectReference;
    persistentVolumeReclaimPolicy?: string;
    storageClassName?: string;
    mountOptions?: string[];
    volumeMode?: string;
    nodeAffinity?: core.VolumeNodeAffinity;
    volumeAttributesClassName?: string;
  };
  export type PersistentVolumeSource = {
    gcePersistentDisk?: core.GCEPersistentDiskVolumeSource;
    awsElasticBlockStore?: core.AWSElasticBlockStoreVolumeSource;
    hostPath?: core.HostPathVolumeSource;
    glusterfs?: core.GlusterfsPersistentVolumeSource;
    nfs?: core.NFSVolumeSource;
    rbd?: core.RBDPersistentVolumeSource;
    iscsi?: core.ISCSIPersistentVolumeSource;
    cinder?: core.CinderPersistentVolumeSource;
    cephfs?: core.CephFSPersistentVolumeSource;
    fc?: core.FCVolumeSource;
    flocker?: core.FlockerVolumeSource;
    flexVolume?: core.FlexPersistentVolumeSource;
    azureFile?: core.AzureFilePersistentVolumeSource;
    vsphereVolume?: core.VsphereVirtualDiskVolumeSource;
    quobyte?: core.QuobyteVolumeSource;
    azureDisk?: core.AzureDiskVolumeSource;
    photonPersistentDisk?: core.PhotonPersistentDiskVolumeSource;
    portworxVolume?: core.PortworxVolumeSource;
    scaleIO?: core.ScaleIOPersistentVolumeSource;
    local?: core.LocalVolumeSource;
    storageos?: core.StorageOSPersistentVolumeSource;
    csi?: core.CSIPersistentVolumeSource;
  };
  export type GlusterfsPersistentVolumeSource = {
    endpoints: string;
    path: string;
    readOnly?: boolean;
    endpointsNamespace?: string;
  };
  export type RBDPersistentVolumeSource = {
    monitors: string[] | null;
    image: string;
    fsType?: string;
    pool?: string;
    user?: string;
    keyring?: string;
    secretRef?: core.SecretReference;
    readOnly?: boolean;
  };
  export type SecretReference = {
    name?: string;
    namespace?: string;
  };
  export type ISCSIPersistentVolumeSource = {
    targetPortal: string;
    iqn: string;
    lun: number;
    iscsiInterface?: string;
    fsType?: string;
    readOnly?: boolean;
    portals?: string[];
    chapAuthDiscovery?: boolean;
    chapAuthSession?: boolean;
    secretRef?: core.SecretReference;
    initiatorName?: string;
  };
  export type CinderPersistentVolumeSource = {
    volumeID: string;
    fsType?: string;
    readOnly?: boolean;
    secretRef?: core.SecretReference;
  };
  export type CephFSPersistentVolumeSource = {
    monitors: string[] | null;
    path?: string;
    user?: string;
    secretFile?: string;
    secretRef?: core.SecretReference;
    readOnly?: boolean;
  };
  export type FlexPersistentVolumeSource = {
    driver: string;
    fsType?: string;
    secretRef?: core.SecretReference;
    readOnly?: boolean;
    options?: Record<string, string>;
  };
  export type AzureFilePersistentVolumeSource = {
    secretName: string;
    shareName: string;
    readOnly?: boolean;
    secretNamespace: string | null;
  };
  export type ScaleIOPersistentVolumeSource = {
    gateway: string;
    system: string;
    secretRef: core.SecretReference | null;
    sslEnabled?: boolean;
    protectionDomain?: string;
    storagePool?: string;
    storageMode?: string;
    volumeName?: string;
    fsType?: string;
    readOnly?: boolean;
  };
  export type LocalVolumeSource = {
    path: string;
    fsType?: string;
  };
  export type StorageOSPersistentVolumeSource = {
    volumeName?: string;
    volumeNamespace?: string;
    fsType?: string;
    readOnly?: boolean;
    secretRef?: core.ObjectReference;
  };
  export type CSIPersistentVolumeSource = {
    driver: string;
    volumeHandle: string;
    readOnly?: boolean;
    fsType?: string;
    volumeAttributes?: Record<string, string>;
    controllerPublishSecretRef?: core.SecretReference;
    nodeStageSecretRef?: core.SecretReference;
    nodePublishSecretRef?: core.SecretReference;
    controllerExpandSecretRef?: core.SecretReference;
    nodeExpandSecretRef?: core.SecretReference;
  };
  export type VolumeNodeAffinity = {
    required?: core.NodeSelector;
  };
  export type PersistentVolumeStatus = {
    phase?: string;
    message?: string;
    reason?: string;
    lastPhaseTransitionTime?: string;
  };
  export type Pod = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.PodSpec;
    status: core.PodStatus;
  };
  export type PodStatus = {
    observedGeneration?: number | bigint;
    phase?: string;
    conditions?: core.PodCondition[];
    message?: string;
    reason?: string;
    nominatedNodeName?: string;
    hostIP?: string;
    hostIPs?: core.HostIP[];
    podIP?: string;
    podIPs?: core.PodIP[];
    startTime?: string;
    initContainerStatuses?: core.ContainerStatus[];
    containerStatuses?: core.ContainerStatus[];
    qosClass?: string;
    ephemeralContainerStatuses?: core.ContainerStatus[];
    resize?: string;
    resourceClaimStatuses?: core.PodResourceClaimStatus[];
    extendedResourceClaimStatus?: core.PodExtendedResourceClaimStatus;
  };
  export type PodCondition = {
    type: string;
    observedGeneration?: number | bigint;
    status: string;
    lastProbeTime: string | null;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type HostIP = {
    ip: string;
  };
  export type PodIP = {
    ip: string;
  };
  export type ContainerStatus = {
    name: string;
    state: core.ContainerState;
    lastState: core.ContainerState;
    ready: boolean;
    restartCount: number;
    image: string;
    imageID: string;
    containerID?: string;
    started?: boolean;
    allocatedResources?: Record<string, string>;
    resources?: core.ResourceRequirements;
    volumeMounts?: core.VolumeMountStatus[];
    user?: core.ContainerUser;
    allocatedResourcesStatus?: core.ResourceStatus[];
    stopSignal?: string;
  };
  export type ContainerState = {
    waiting?: core.ContainerStateWaiting;
    running?: core.ContainerStateRunning;
    terminated?: core.ContainerStateTerminated;
  };
  export type ContainerStateWaiting = {
    reason?: string;
    message?: string;
  };
  export type ContainerStateRunning = {
    startedAt: string | null;
  };
  export type ContainerStateTerminated = {
    exitCode: number;
    signal?: number;
    reason?: string;
    message?: string;
    startedAt: string | null;
    finishedAt: string | null;
    containerID?: string;
  };
  export type VolumeMountStatus = {
    name: string;
    mountPath: string;
    readOnly?: boolean;
    recursiveReadOnly?: string;
  };
  export type ContainerUser = {
    linux?: core.LinuxContainerUser;
  };
  export type LinuxContainerUser = {
    uid: number | bigint;
    gid: number | bigint;
    supplementalGroups?: (number | bigint)[];
  };
  export type ResourceStatus = {
    name: string;
    resources?: core.ResourceHealth[];
  };
  export type ResourceHealth = {
    resourceID: string;
    health?: string;
  };
  export type PodResourceClaimStatus = {
    name: string;
    resourceClaimName?: string;
  };
  export type PodExtendedResourceClaimStatus = {
    requestMappings: core.ContainerExtendedResourceRequest[] | null;
    resourceClaimName: string;
  };
  export type ContainerExtendedResourceRequest = {
    containerName: string;
    resourceName: string;
    requestName: string;
  };
  export type PodTemplate = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    template: core.PodTemplateSpec;
  };
  export type ReplicationController = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.ReplicationControllerSpec;
    status: core.ReplicationControllerStatus;
  };
  export type ReplicationControllerSpec = {
    replicas?: number;
    minReadySeconds?: number;
    selector?: Record<string, string>;
    template?: core.PodTemplateSpec;
  };
  export type ReplicationControllerStatus = {
    replicas: number;
    fullyLabeledReplicas?: number;
    readyReplicas?: number;
    availableReplicas?: number;
    observedGeneration?: number | bigint;
    conditions?: core.ReplicationControllerCondition[];
  };
  export type ReplicationControllerCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type ResourceQuota = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.ResourceQuotaSpec;
    status: core.ResourceQuotaStatus;
  };
  export type ResourceQuotaSpec = {
    hard?: Record<string, string>;
    scopes?: string[];
    scopeSelector?: core.ScopeSelector;
  };
  export type ScopeSelector = {
    matchExpressions?: core.ScopedResourceSelectorRequirement[];
  };
  export type ScopedResourceSelectorRequirement = {
    scopeName: string;
    operator: string;
    values?: string[];
  };
  export type ResourceQuotaStatus = {
    hard?: Record<string, string>;
    used?: Record<string, string>;
  };
  export type Secret = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    immutable?: boolean;
    data?: Record<string, string>;
    stringData?: Record<string, string>;
    type?: string;
  };
  export type Service = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: core.ServiceSpec;
    status: core.ServiceStatus;
  };
  export type ServiceSpec = {
    ports?: core.ServicePort[];
    selector?: Record<string, string>;
    clusterIP?: string;
    clusterIPs?: string[];
    type?: string;
    externalIPs?: string[];
    sessionAffinity?: string;
    loadBalancerIP?: string;
    loadBalancerSourceRanges?: string[];
    externalName?: string;
    externalTrafficPolicy?: string;
    healthCheckNodePort?: number;
    publishNotReadyAddresses?: boolean;
    sessionAffinityConfig?: core.SessionAffinityConfig;
    ipFamilies?: string[];
    ipFamilyPolicy?: string;
    allocateLoadBalancerNodePorts?: boolean;
    loadBalancerClass?: string;
    internalTrafficPolicy?: string;
    trafficDistribution?: string;
  };
  export type ServicePort = {
    name?: string;
    protocol?: string;
    appProtocol?: string;
    port: number;
    targetPort: number | string;
    nodePort?: number;
  };
  export type SessionAffinityConfig = {
    clientIP?: core.ClientIPConfig;
  };
  export type ClientIPConfig = {
    timeoutSeconds?: number;
  };
  export type ServiceStatus = {
    loadBalancer: core.LoadBalancerStatus;
    conditions?: meta.Condition[];
  };
  export type LoadBalancerStatus = {
    ingress?: core.LoadBalancerIngress[];
  };
  export type LoadBalancerIngress = {
    ip?: string;
    hostname?: string;
    ipMode?: string;
    ports?: core.PortStatus[];
  };
  export type PortStatus = {
    port: number;
    protocol: string;
    error?: string;
  };
  export type ServiceAccount = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    secrets?: core.ObjectReference[];
    imagePullSecrets?: core.LocalObjectReference[];
    automountServiceAccountToken?: boolean;
  };
  export type TopologySelectorTerm = {
    matchLabelExpressions?: core.TopologySelectorLabelRequirement[];
  };
  export type TopologySelectorLabelRequirement = {
    key: string;
    values: string[] | null;
  };
}

export declare namespace authentication {
  export type SelfSubjectReview = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    status: authentication.SelfSubjectReviewStatus;
  };
  export type SelfSubjectReviewStatus = {
    userInfo: authentication.UserInfo;
  };
  export type UserInfo = {
    username?: string;
    uid?: string;
    groups?: string[];
    extra?: Record<string, string[]>;
  };
  export type TokenRequest = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: authentication.TokenRequestSpec;
    status: authentication.TokenRequestStatus;
  };
  export type TokenRequestSpec = {
    audiences: string[] | null;
    expirationSeconds: number | bigint | null;
    boundObjectRef: authentication.BoundObjectReference | null;
  };
  export type BoundObjectReference = {
    kind?: string;
    apiVersion?: string;
    name?: string;
    uid?: string;
  };
  export type TokenRequestStatus = {
    token: string;
    expirationTimestamp: string | null;
  };
  export type TokenReview = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: authentication.TokenReviewSpec;
    status: authentication.TokenReviewStatus;
  };
  export type TokenReviewSpec = {
    token?: string;
    audiences?: string[];
  };
  export type TokenReviewStatus = {
    authenticated?: boolean;
    user: authentication.UserInfo;
    audiences?: string[];
    error?: string;
  };
}

export declare namespace authorization {
  export type LocalSubjectAccessReview = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: authorization.SubjectAccessReviewSpec;
    status: authorization.SubjectAccessReviewStatus;
  };
  export type SubjectAccessReviewSpec = {
    resourceAttributes?: authorization.ResourceAttributes;
    nonResourceAttributes?: authorization.NonResourceAttributes;
    user?: string;
    groups?: string[];
    extra?: Record<string, string[]>;
    uid?: string;
  };
  export type ResourceAttributes = {
    namespace?: string;
    verb?: string;
    group?: string;
    version?: string;
    resource?: string;
    subresource?: string;
    name?: string;
    fieldSelector?: authorization.FieldSelectorAttributes;
    labelSelector?: authorization.LabelSelectorAttributes;
  };
  export type FieldSelectorAttributes = {
    rawSelector?: string;
    requirements?: meta.FieldSelectorRequirement[];
  };
  export type LabelSelectorAttributes = {
    rawSelector?: string;
    requirements?: meta.LabelSelectorRequirement[];
  };
  export type NonResourceAttributes = {
    path?: string;
    verb?: string;
  };
  export type SubjectAccessReviewStatus = {
    allowed: boolean;
    denied?: boolean;
    reason?: string;
    evaluationError?: string;
  };
  export type SelfSubjectAccessReview = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: authorization.SelfSubjectAccessReviewSpec;
    status: authorization.SubjectAccessReviewStatus;
  };
  export type SelfSubjectAccessReviewSpec = {
    resourceAttributes?: authorization.ResourceAttributes;
    nonResourceAttributes?: authorization.NonResourceAttributes;
  };
  export type SelfSubjectRulesReview = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: authorization.SelfSubjectRulesReviewSpec;
    status: authorization.SubjectRulesReviewStatus;
  };
  export type SelfSubjectRulesReviewSpec = {
    namespace?: string;
  };
  export type SubjectRulesReviewStatus = {
    resourceRules: authorization.ResourceRule[] | null;
    nonResourceRules: authorization.NonResourceRule[] | null;
    incomplete: boolean;
    evaluationError?: string;
  };
  export type ResourceRule = {
    verbs: string[] | null;
    apiGroups?: string[];
    resources?: string[];
    resourceNames?: string[];
  };
  export type NonResourceRule = {
    verbs: string[] | null;
    nonResourceURLs?: string[];
  };
  export type SubjectAccessReview = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: authorization.SubjectAccessReviewSpec;
    status: authorization.SubjectAccessReviewStatus;
  };
}

export declare namespace autoscaling {
  export type HorizontalPodAutoscaler = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: autoscaling.HorizontalPodAutoscalerSpec;
    status: autoscaling.HorizontalPodAutoscalerStatus;
  };
  export type HorizontalPodAutoscalerSpec = {
    scaleTargetRef: autoscaling.CrossVersionObjectReference;
    minReplicas?: number;
    maxReplicas: number;
    targetCPUUtilizationPercentage?: number;
  };
  export type CrossVersionObjectReference = {
    kind: string;
    name: string;
    apiVersion?: string;
  };
  export type HorizontalPodAutoscalerStatus = {
    observedGeneration?: number | bigint;
    lastScaleTime?: string;
    currentReplicas: number;
    desiredReplicas: number;
    currentCPUUtilizationPercentage?: number;
  };
  export type Scale = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: autoscaling.ScaleSpec;
    status: autoscaling.ScaleStatus;
  };
  export type ScaleSpec = {
    replicas?: number;
  };
  export type ScaleStatus = {
    replicas: number;
    selector?: string;
  };
}

export declare namespace autoscalingV2 {
  export type HorizontalPodAutoscaler = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: autoscalingV2.HorizontalPodAutoscalerSpec;
    status: autoscalingV2.HorizontalPodAutoscalerStatus;
  };
  export type HorizontalPodAutoscalerSpec = {
    scaleTargetRef: autoscalingV2.CrossVersionObjectReference;
    minReplicas?: number;
    maxReplicas: number;
    metrics?: autoscalingV2.MetricSpec[];
    behavior?: autoscalingV2.HorizontalPodAutoscalerBehavior;
  };
  export type CrossVersionObjectReference = {
    kind: string;
    name: string;
    apiVersion?: string;
  };
  export type MetricSpec = {
    type: string;
    object?: autoscalingV2.ObjectMetricSource;
    pods?: autoscalingV2.PodsMetricSource;
    resource?: autoscalingV2.ResourceMetricSource;
    containerResource?: autoscalingV2.ContainerResourceMetricSource;
    external?: autoscalingV2.ExternalMetricSource;
  };
  export type ObjectMetricSource = {
    describedObject: autoscalingV2.CrossVersionObjectReference;
    target: autoscalingV2.MetricTarget;
    metric: autoscalingV2.MetricIdentifier;
  };
  export type MetricTarget = {
    type: string;
    value?: string;
    averageValue?: string;
    averageUtilization?: number;
  };
  export type MetricIdentifier = {
    name: string;
    selector?: meta.LabelSelector;
  };
  export type PodsMetricSource = {
    metric: autoscalingV2.MetricIdentifier;
    target: autoscalingV2.MetricTarget;
  };
  export type ResourceMetricSource = {
    name: string;
    target: autoscalingV2.MetricTarget;
  };
  export type ContainerResourceMetricSource = {
    name: string;
    target: autoscalingV2.MetricTarget;
    container: string;
  };
  export type ExternalMetricSource = {
    metric: autoscalingV2.MetricIdentifier;
    target: autoscalingV2.MetricTarget;
  };
  export type HorizontalPodAutoscalerBehavior = {
    scaleUp?: autoscalingV2.HPAScalingRules;
    scaleDown?: autoscalingV2.HPAScalingRules;
  };
  export type HPAScalingRules = {
    stabilizationWindowSeconds?: number;
    selectPolicy?: string;
    policies?: autoscalingV2.HPAScalingPolicy[];
    tolerance?: string;
  };
  export type HPAScalingPolicy = {
    type: string;
    value: number;
    periodSeconds: number;
  };
  export type HorizontalPodAutoscalerStatus = {
    observedGeneration?: number | bigint;
    lastScaleTime?: string;
    currentReplicas?: number;
    desiredReplicas: number;
    currentMetrics: autoscalingV2.MetricStatus[] | null;
    conditions?: autoscalingV2.HorizontalPodAutoscalerCondition[];
  };
  export type MetricStatus = {
    type: string;
    object?: autoscalingV2.ObjectMetricStatus;
    pods?: autoscalingV2.PodsMetricStatus;
    resource?: autoscalingV2.ResourceMetricStatus;
    containerResource?: autoscalingV2.ContainerResourceMetricStatus;
    external?: autoscalingV2.ExternalMetricStatus;
  };
  export type ObjectMetricStatus = {
    metric: autoscalingV2.MetricIdentifier;
    current: autoscalingV2.MetricValueStatus;
    describedObject: autoscalingV2.CrossVersionObjectReference;
  };
  export type MetricValueStatus = {
    value?: string;
    averageValue?: string;
    averageUtilization?: number;
  };
  export type PodsMetricStatus = {
    metric: autoscalingV2.MetricIdentifier;
    current: autoscalingV2.MetricValueStatus;
  };
  export type ResourceMetricStatus = {
    name: string;
    current: autoscalingV2.MetricValueStatus;
  };
  export type ContainerResourceMetricStatus = {
    name: string;
    current: autoscalingV2.MetricValueStatus;
    container: string;
  };
  export type ExternalMetricStatus = {
    metric: autoscalingV2.MetricIdentifier;
    current: autoscalingV2.MetricValueStatus;
  };
  export type HorizontalPodAutoscalerCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
}

export declare namespace batch {
  export type CronJob = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: batch.CronJobSpec;
    status: batch.CronJobStatus;
  };
  export type CronJobSpec = {
    schedule: string;
    timeZone?: string;
    startingDeadlineSeconds?: number | bigint;
    concurrencyPolicy?: string;
    suspend?: boolean;
    jobTemplate: batch.JobTemplateSpec;
    successfulJobsHistoryLimit?: number;
    failedJobsHistoryLimit?: number;
  };
  export type JobTemplateSpec = {
    metadata: meta.ObjectMeta;
    spec: batch.JobSpec;
  };
  export type JobSpec = {
    parallelism?: number;
    completions?: number;
    activeDeadlineSeconds?: number | bigint;
    podFailurePolicy?: batch.PodFailurePolicy;
    successPolicy?: batch.SuccessPolicy;
    backoffLimit?: number;
    backoffLimitPerIndex?: number;
    maxFailedIndexes?: number;
    selector?: meta.LabelSelector;
    manualSelector?: boolean;
    template: core.PodTemplateSpec;
    ttlSecondsAfterFinished?: number;
    completionMode?: string;
    suspend?: boolean;
    podReplacementPolicy?: string;
    managedBy?: string;
  };
  export type PodFailurePolicy = {
    rules: batch.PodFailurePolicyRule[] | null;
  };
  export type PodFailurePolicyRule = {
    action: string;
    onExitCodes?: batch.PodFailurePolicyOnExitCodesRequirement;
    onPodConditions?: batch.PodFailurePolicyOnPodConditionsPattern[];
  };
  export type PodFailurePolicyOnExitCodesRequirement = {
    containerName?: string;
    operator: string;
    values: number[] | null;
  };
  export type PodFailurePolicyOnPodConditionsPattern = {
    type: string;
    status: string;
  };
  export type SuccessPolicy = {
    rules: batch.SuccessPolicyRule[] | null;
  };
  export type SuccessPolicyRule = {
    succeededIndexes?: string;
    succeededCount?: number;
  };
  export type CronJobStatus = {
    active?: core.ObjectReference[];
    lastScheduleTime?: string;
    lastSuccessfulTime?: string;
  };
  export type Job = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: batch.JobSpec;
    status: batch.JobStatus;
  };
  export type JobStatus = {
    conditions?: batch.JobCondition[];
    startTime?: string;
    completionTime?: string;
    active?: number;
    succeeded?: number;
    failed?: number;
    terminating?: number;
    completedIndexes?: string;
    failedIndexes?: string;
    uncountedTerminatedPods?: batch.UncountedTerminatedPods;
    ready?: number;
  };
  export type JobCondition = {
    type: string;
    status: string;
    lastProbeTime: string | null;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type UncountedTerminatedPods = {
    succeeded?: string[];
    failed?: string[];
  };
}

export declare namespace certificates {
  export type CertificateSigningRequest = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: certificates.CertificateSigningRequestSpec;
    status: certificates.CertificateSigningRequestStatus;
  };
  export type CertificateSigningRequestSpec = {
    request: string | null;
    signerName: string;
    expirationSeconds?: number;
    usages?: string[];
    username?: string;
    uid?: string;
    groups?: string[];
    extra?: Record<string, string[]>;
  };
  export type CertificateSigningRequestStatus = {
    conditions?: certificates.CertificateSigningRequestCondition[];
    certificate?: string;
  };
  export type CertificateSigningRequestCondition = {
    type: string;
    status: string;
    reason?: string;
    message?: string;
    lastUpdateTime: string | null;
    lastTransitionTime: string | null;
  };
}

export declare namespace coordination {
  export type Lease = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: coordination.LeaseSpec;
  };
  export type LeaseSpec = {
    holderIdentity?: string;
    leaseDurationSeconds?: number;
    acquireTime?: string;
    renewTime?: string;
    leaseTransitions?: number;
    strategy?: string;
    preferredHolder?: string;
  };
}

export declare namespace discovery {
  export type EndpointSlice = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    addressType: string;
    endpoints: discovery.Endpoint[] | null;
    ports: discovery.EndpointPort[] | null;
  };
  export type Endpoint = {
    addresses: string[] | null;
    conditions: discovery.EndpointConditions;
    hostname?: string;
    targetRef?: core.ObjectReference;
    deprecatedTopology?: Record<string, string>;
    nodeName?: string;
    zone?: string;
    hints?: discovery.EndpointHints;
  };
  export type EndpointConditions = {
    ready?: boolean;
    serving?: boolean;
    terminating?: boolean;
  };
  export type EndpointHints = {
    forZones?: discovery.ForZone[];
    forNodes?: discovery.ForNode[];
  };
  export type ForZone = {
    name: string;
  };
  export type ForNode = {
    name: string;
  };
  export type EndpointPort = {
    name?: string;
    protocol?: string;
    port?: number;
    appProtocol?: string;
  };
}

export declare namespace events {
  export type Event = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    eventTime: string | null;
    series?: events.EventSeries;
    reportingController?: string;
    reportingInstance?: string;
    action?: string;
    reason?: string;
    regarding: core.ObjectReference;
    related?: core.ObjectReference;
    note?: string;
    type?: string;
    deprecatedSource: core.EventSource;
    deprecatedFirstTimestamp: string | null;
    deprecatedLastTimestamp: string | null;
    deprecatedCount?: number;
  };
  export type EventSeries = {
    count: number;
    lastObservedTime: string | null;
  };
}

export declare namespace flowcontrol {
  export type FlowSchema = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: flowcontrol.FlowSchemaSpec;
    status: flowcontrol.FlowSchemaStatus;
  };
  export type FlowSchemaSpec = {
    priorityLevelConfiguration: flowcontrol.PriorityLevelConfigurationReference;
    matchingPrecedence: number;
    distinguisherMethod?: flowcontrol.FlowDistinguisherMethod;
    rules?: flowcontrol.PolicyRulesWithSubjects[];
  };
  export type PriorityLevelConfigurationReference = {
    name: string;
  };
  export type FlowDistinguisherMethod = {
    type: string;
  };
  export type PolicyRulesWithSubjects = {
    subjects: flowcontrol.Subject[] | null;
    resourceRules?: flowcontrol.ResourcePolicyRule[];
    nonResourceRules?: flowcontrol.NonResourcePolicyRule[];
  };
  export type Subject = {
    kind: string;
    user?: flowcontrol.UserSubject;
    group?: flowcontrol.GroupSubject;
    serviceAccount?: flowcontrol.ServiceAccountSubject;
  };
  export type UserSubject = {
    name: string;
  };
  export type GroupSubject = {
    name: string;
  };
  export type ServiceAccountSubject = {
    namespace: string;
    name: string;
  };
  export type ResourcePolicyRule = {
    verbs: string[] | null;
    apiGroups: string[] | null;
    resources: string[] | null;
    clusterScope?: boolean;
    namespaces: string[] | null;
  };
  export type NonResourcePolicyRule = {
    verbs: string[] | null;
    nonResourceURLs: string[] | null;
  };
  export type FlowSchemaStatus = {
    conditions?: flowcontrol.FlowSchemaCondition[];
  };
  export type FlowSchemaCondition = {
    type?: string;
    status?: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
  export type PriorityLevelConfiguration = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: flowcontrol.PriorityLevelConfigurationSpec;
    status: flowcontrol.PriorityLevelConfigurationStatus;
  };
  export type PriorityLevelConfigurationSpec = {
    type: string;
    limited?: flowcontrol.LimitedPriorityLevelConfiguration;
    exempt?: flowcontrol.ExemptPriorityLevelConfiguration;
  };
  export type LimitedPriorityLevelConfiguration = {
    nominalConcurrencyShares: number | null;
    limitResponse: flowcontrol.LimitResponse;
    lendablePercent?: number;
    borrowingLimitPercent?: number;
  };
  export type LimitResponse = {
    type: string;
    queuing?: flowcontrol.QueuingConfiguration;
  };
  export type QueuingConfiguration = {
    queues: number;
    handSize: number;
    queueLengthLimit: number;
  };
  export type ExemptPriorityLevelConfiguration = {
    nominalConcurrencyShares?: number;
    lendablePercent?: number;
  };
  export type PriorityLevelConfigurationStatus = {
    conditions?: flowcontrol.PriorityLevelConfigurationCondition[];
  };
  export type PriorityLevelConfigurationCondition = {
    type?: string;
    status?: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
}

export declare namespace networking {
  export type IPAddress = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: networking.IPAddressSpec;
  };
  export type IPAddressSpec = {
    parentRef?: networking.ParentReference;
  };
  export type ParentReference = {
    group?: string;
    resource?: string;
    namespace?: string;
    name?: string;
  };
  export type Ingress = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: networking.IngressSpec;
    status: networking.IngressStatus;
  };
  export type IngressSpec = {
    ingressClassName?: string;
    defaultBackend?: networking.IngressBackend;
    tls?: networking.IngressTLS[];
    rules?: networking.IngressRule[];
  };
  export type IngressBackend = {
    service?: networking.IngressServiceBackend;
    resource?: core.TypedLocalObjectReference;
  };
  export type IngressServiceBackend = {
    name: string;
    port: networking.ServiceBackendPort;
  };
  export type ServiceBackendPort = {
    name?: string;
    number?: number;
  };
  export type IngressTLS = {
    hosts?: string[];
    secretName?: string;
  };
  export type IngressRule = networking.IngressRuleValue & {
    host?: string;
  };
  export type IngressRuleValue = {
    http?: networking.HTTPIngressRuleValue;
  };
  export type HTTPIngressRuleValue = {
    paths: networking.HTTPIngressPath[] | null;
  };
  export type HTTPIngressPath = {
    path?: string;
    pathType: string | null;
    backend: networking.IngressBackend;
  };
  export type IngressStatus = {
    loadBalancer: networking.IngressLoadBalancerStatus;
  };
  export type IngressLoadBalancerStatus = {
    ingress?: networking.IngressLoadBalancerIngress[];
  };
  export type IngressLoadBalancerIngress = {
    ip?: string;
    hostname?: string;
    ports?: networking.IngressPortStatus[];
  };
  export type IngressPortStatus = {
    port: number;
    protocol: string;
    error?: string;
  };
  export type IngressClass = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: networking.IngressClassSpec;
  };
  export type IngressClassSpec = {
    controller?: string;
    parameters?: networking.IngressClassParametersReference;
  };
  export type IngressClassParametersReference = {
    apiGroup?: string;
    kind: string;
    name: string;
    scope: string | null;
    namespace?: string;
  };
  export type NetworkPolicy = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: networking.NetworkPolicySpec;
  };
  export type NetworkPolicySpec = {
    podSelector: meta.LabelSelector;
    ingress?: networking.NetworkPolicyIngressRule[];
    egress?: networking.NetworkPolicyEgressRule[];
    policyTypes?: string[];
  };
  export type NetworkPolicyIngressRule = {
    ports?: networking.NetworkPolicyPort[];
    from?: networking.NetworkPolicyPeer[];
  };
  export type NetworkPolicyPort = {
    protocol?: string;
    port?: number | string;
    endPort?: number;
  };
  export type NetworkPolicyPeer = {
    podSelector?: meta.LabelSelector;
    namespaceSelector?: meta.LabelSelector;
    ipBlock?: networking.IPBlock;
  };
  export type IPBlock = {
    cidr: string;
    except?: string[];
  };
  export type NetworkPolicyEgressRule = {
    ports?: networking.NetworkPolicyPort[];
    to?: networking.NetworkPolicyPeer[];
  };
  export type ServiceCIDR = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: networking.ServiceCIDRSpec;
    status: networking.ServiceCIDRStatus;
  };
  export type ServiceCIDRSpec = {
    cidrs?: string[];
  };
  export type ServiceCIDRStatus = {
    conditions?: meta.Condition[];
  };
}

export declare namespace node {
  export type RuntimeClass = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    handler: string;
    overhead?: node.Overhead;
    scheduling?: node.Scheduling;
  };
  export type Overhead = {
    podFixed?: Record<string, string>;
  };
  export type Scheduling = {
    nodeSelector?: Record<string, string>;
    tolerations?: core.Toleration[];
  };
}

export declare namespace policy {
  export type Eviction = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    deleteOptions?: meta.DeleteOptions;
  };
  export type PodDisruptionBudget = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: policy.PodDisruptionBudgetSpec;
    status: policy.PodDisruptionBudgetStatus;
  };
  export type PodDisruptionBudgetSpec = {
    minAvailable?: number | string;
    selector?: meta.LabelSelector;
    maxUnavailable?: number | string;
    unhealthyPodEvictionPolicy?: string;
  };
  export type PodDisruptionBudgetStatus = {
    observedGeneration?: number | bigint;
    disruptedPods?: Record<string, string>;
    disruptionsAllowed: number;
    currentHealthy: number;
    desiredHealthy: number;
    expectedPods: number;
    conditions?: meta.Condition[];
  };
}

export declare namespace rbac {
  export type ClusterRole = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    rules: rbac.PolicyRule[] | null;
    aggregationRule?: rbac.AggregationRule;
  };
  export type PolicyRule = {
    verbs: string[] | null;
    apiGroups?: string[];
    resources?: string[];
    resourceNames?: string[];
    nonResourceURLs?: string[];
  };
  export type AggregationRule = {
    clusterRoleSelectors?: meta.LabelSelector[];
  };
  export type ClusterRoleBinding = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    subjects?: rbac.Subject[];
    roleRef: rbac.RoleRef;
  };
  export type Subject = {
    kind: string;
    apiGroup?: string;
    name: string;
    namespace?: string;
  };
  export type RoleRef = {
    apiGroup: string;
    kind: string;
    name: string;
  };
  export type Role = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    rules: rbac.PolicyRule[] | null;
  };
  export type RoleBinding = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    subjects?: rbac.Subject[];
    roleRef: rbac.RoleRef;
  };
}

export declare namespace resource {
  export type DeviceClass = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: resource.DeviceClassSpec;
  };
  export type DeviceClassSpec = {
    selectors?: resource.DeviceSelector[];
    config?: resource.DeviceClassConfiguration[];
    extendedResourceName?: string;
  };
  export type DeviceSelector = {
    cel?: resource.CELDeviceSelector;
  };
  export type CELDeviceSelector = {
    expression: string;
  };
  export type DeviceClassConfiguration = resource.DeviceConfiguration & {
  };
  export type DeviceConfiguration = {
    opaque?: resource.OpaqueDeviceConfiguration;
  };
  export type OpaqueDeviceConfiguration = {
    driver: string;
    parameters: Json;
  };
  export type ResourceClaim = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: resource.ResourceClaimSpec;
    status: resource.ResourceClaimStatus;
  };
  export type ResourceClaimSpec = {
    devices: resource.DeviceClaim;
  };
  export type DeviceClaim = {
    requests: resource.DeviceRequest[] | null;
    constraints?: resource.DeviceConstraint[];
    config?: resource.DeviceClaimConfiguration[];
  };
  export type DeviceRequest = {
    name: string;
    exactly?: resource.ExactDeviceRequest;
    firstAvailable?: resource.DeviceSubRequest[];
  };
  export type ExactDeviceRequest = {
    deviceClassName: string;
    selectors?: resource.DeviceSelector[];
    allocationMode?: string;
    count?: number | bigint;
    adminAccess?: boolean;
    tolerations?: resource.DeviceToleration[];
    capacity?: resource.CapacityRequirements;
  };
  export type DeviceToleration = {
    key?: string;
    operator?: string;
    value?: string;
    effect?: string;
    tolerationSeconds?: number | bigint;
  };
  export type CapacityRequirements = {
    requests?: Record<string, string>;
  };
  export type DeviceSubRequest = {
    name: string;
    deviceClassName: string;
    selectors?: resource.DeviceSelector[];
    allocationMode?: string;
    count?: number | bigint;
    tolerations?: resource.DeviceToleration[];
    capacity?: resource.CapacityRequirements;
  };
  export type DeviceConstraint = {
    requests?: string[];
    matchAttribute?: string;
    distinctAttribute?: string;
  };
  export type DeviceClaimConfiguration = resource.DeviceConfiguration & {
    requests?: string[];
  };
  export type ResourceClaimStatus = {
    allocation?: resource.AllocationResult;
    reservedFor?: resource.ResourceClaimConsumerReference[];
    devices?: resource.AllocatedDeviceStatus[];
  };
  export type AllocationResult = {
    devices: resource.DeviceAllocationResult;
    nodeSelector?: core.NodeSelector;
    allocationTimestamp?: string;
  };
  export type DeviceAllocationResult = {
    results?: resource.DeviceRequestAllocationResult[];
    config?: resource.DeviceAllocationConfiguration[];
  };
  export type DeviceRequestAllocationResult = {
    request: string;
    driver: string;
    pool: string;
    device: string;
    adminAccess?: boolean;
    tolerations?: resource.DeviceToleration[];
    bindingConditions?: string[];
    bindingFailureConditions?: string[];
    shareID?: string;
    consumedCapacity?: Record<string, string>;
  };
  export type DeviceAllocationConfiguration = resource.DeviceConfiguration & {
    source: string;
    requests?: string[];
  };
  export type ResourceClaimConsumerReference = {
    apiGroup?: string;
    resource: string;
    name: string;
    uid: string;
  };
  export type AllocatedDeviceStatus = {
    driver: string;
    pool: string;
    device: string;
    shareID?: string;
    conditions: meta.Condition[] | null;
    data?: Json;
    networkData?: resource.NetworkDeviceData;
  };
  export type NetworkDeviceData = {
    interfaceName?: string;
    ips?: string[];
    hardwareAddress?: string;
  };
  export type ResourceClaimTemplate = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: resource.ResourceClaimTemplateSpec;
  };
  export type ResourceClaimTemplateSpec = {
    metadata: meta.ObjectMeta;
    spec: resource.ResourceClaimSpec;
  };
  export type ResourceSlice = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: resource.ResourceSliceSpec;
  };
  export type ResourceSliceSpec = {
    driver: string;
    pool: resource.ResourcePool;
    nodeName?: string;
    nodeSelector?: core.NodeSelector;
    allNodes?: boolean;
    devices: resource.Device[] | null;
    perDeviceNodeSelection?: boolean;
    sharedCounters?: resource.CounterSet[];
  };
  export type ResourcePool = {
    name: string;
    generation: number;
    resourceSliceCount: number | bigint;
  };
  export type Device = {
    name: string;
    attributes?: Record<string, resource.DeviceAttribute>;
    capacity?: Record<string, resource.DeviceCapacity>;
    consumesCounters?: resource.DeviceCounterConsumption[];
    nodeName?: string;
    nodeSelector?: core.NodeSelector;
    allNodes?: boolean;
    taints?: resource.DeviceTaint[];
    bindsToNode?: boolean;
    bindingConditions?: string[];
    bindingFailureConditions?: string[];
    allowMultipleAllocations?: boolean;
  };
  export type DeviceAttribute = {
    int?: number | bigint;
    bool?: boolean;
    string?: string;
    version?: string;
  };
  export type DeviceCapacity = {
    value: string;
    requestPolicy?: resource.CapacityRequestPolicy;
  };
  export type CapacityRequestPolicy = {
    default: string | null;
    validValues?: string[];
    validRange?: resource.CapacityRequestPolicyRange;
  };
  export type CapacityRequestPolicyRange = {
    min?: string;
    max?: string;
    step?: string;
  };
  export type DeviceCounterConsumption = {
    counterSet: string;
    counters?: Record<string, resource.Counter>;
  };
  export type Counter = {
    value: string;
  };
  export type DeviceTaint = {
    key: string;
    value?: string;
    effect: string;
    timeAdded?: string;
  };
  export type CounterSet = {
    name: string;
    counters?: Record<string, resource.Counter>;
  };
}

export declare namespace scheduling {
  export type PriorityClass = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    value: number;
    globalDefault?: boolean;
    description?: string;
    preemptionPolicy?: string;
  };
}

export declare namespace storage {
  export type CSIDriver = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: storage.CSIDriverSpec;
  };
  export type CSIDriverSpec = {
    attachRequired?: boolean;
    podInfoOnMount?: boolean;
    volumeLifecycleModes?: string[];
    storageCapacity?: boolean;
    fsGroupPolicy?: string;
    tokenRequests?: storage.TokenRequest[];
    requiresRepublish?: boolean;
    seLinuxMount?: boolean;
    nodeAllocatableUpdatePeriodSeconds?: number | bigint;
  };
  export type TokenRequest = {
    audience: string;
    expirationSeconds?: number | bigint;
  };
  export type CSINode = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: storage.CSINodeSpec;
  };
  export type CSINodeSpec = {
    drivers: storage.CSINodeDriver[] | null;
  };
  export type CSINodeDriver = {
    name: string;
    nodeID: string;
    topologyKeys: string[] | null;
    allocatable?: storage.VolumeNodeResources;
  };
  export type VolumeNodeResources = {
    count?: number;
  };
  export type CSIStorageCapacity = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    nodeTopology?: meta.LabelSelector;
    storageClassName: string;
    capacity?: string;
    maximumVolumeSize?: string;
  };
  export type StorageClass = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    provisioner: string;
    parameters?: Record<string, string>;
    reclaimPolicy?: string;
    mountOptions?: string[];
    allowVolumeExpansion?: boolean;
    volumeBindingMode?: string;
    allowedTopologies?: core.TopologySelectorTerm[];
  };
  export type VolumeAttachment = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: storage.VolumeAttachmentSpec;
    status: storage.VolumeAttachmentStatus;
  };
  export type VolumeAttachmentSpec = {
    attacher: string;
    source: storage.VolumeAttachmentSource;
    nodeName: string;
  };
  export type VolumeAttachmentSource = {
    persistentVolumeName?: string;
    inlineVolumeSpec?: core.PersistentVolumeSpec;
  };
  export type VolumeAttachmentStatus = {
    attached: boolean;
    attachmentMetadata?: Record<string, string>;
    attachError?: storage.VolumeError;
    detachError?: storage.VolumeError;
  };
  export type VolumeError = {
    time: string | null;
    message?: string;
    errorCode?: number;
  };
  export type VolumeAttributesClass = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    driverName: string;
    parameters?: Record<string, string>;
  };
}

export declare namespace apiextensions {
  export type CustomResourceDefinition = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: apiextensions.CustomResourceDefinitionSpec;
    status: apiextensions.CustomResourceDefinitionStatus;
  };
  export type CustomResourceDefinitionSpec = {
    group: string;
    names: apiextensions.CustomResourceDefinitionNames;
    scope: string;
    versions: apiextensions.CustomResourceDefinitionVersion[] | null;
    conversion?: apiextensions.CustomResourceConversion;
    preserveUnknownFields?: boolean;
  };
  export type CustomResourceDefinitionNames = {
    plural: string;
    singular?: string;
    shortNames?: string[];
    kind: string;
    listKind?: string;
    categories?: string[];
  };
  export type CustomResourceDefinitionVersion = {
    name: string;
    served: boolean;
    storage: boolean;
    deprecated?: boolean;
    deprecationWarning?: string;
    schema?: apiextensions.CustomResourceValidation;
    subresources?: apiextensions.CustomResourceSubresources;
    additionalPrinterColumns?: apiextensions.CustomResourceColumnDefinition[];
    selectableFields?: apiextensions.SelectableField[];
  };
  export type CustomResourceValidation = {
    openAPIV3Schema?: apiextensions.JSONSchemaProps;
  };
  export type JSONSchemaProps = {
    id?: string;
    "$schema"?: string;
    "$ref"?: string;
    description?: string;
    type?: string;
    format?: string;
    title?: string;
    default?: Json;
    maximum?: number;
    exclusiveMaximum?: boolean;
    minimum?: number;
    exclusiveMinimum?: boolean;
    maxLength?: number | bigint;
    minLength?: number | bigint;
    pattern?: string;
    maxItems?: number | bigint;
    minItems?: number | bigint;
    uniqueItems?: boolean;
    multipleOf?: number;
    enum?: Json[];
    maxProperties?: number | bigint;
    minProperties?: number | bigint;
    required?: string[];
    items?: Json;
    allOf?: apiextensions.JSONSchemaProps[];
    oneOf?: apiextensions.JSONSchemaProps[];
    anyOf?: apiextensions.JSONSchemaProps[];
    not?: apiextensions.JSONSchemaProps;
    properties?: Record<string, apiextensions.JSONSchemaProps>;
    additionalProperties?: Json;
    patternProperties?: Record<string, apiextensions.JSONSchemaProps>;
    dependencies?: Record<string, Json>;
    additionalItems?: Json;
    definitions?: Record<string, apiextensions.JSONSchemaProps>;
    externalDocs?: apiextensions.ExternalDocumentation;
    example?: Json;
    nullable?: boolean;
    "x-kubernetes-preserve-unknown-fields"?: boolean;
    "x-kubernetes-embedded-resource"?: boolean;
    "x-kubernetes-int-or-string"?: boolean;
    "x-kubernetes-list-map-keys"?: string[];
    "x-kubernetes-list-type"?: string;
    "x-kubernetes-map-type"?: string;
    "x-kubernetes-validations"?: apiextensions.ValidationRule[];
  };
  export type ExternalDocumentation = {
    description?: string;
    url?: string;
  };
  export type ValidationRule = {
    rule: string;
    message?: string;
    messageExpression?: string;
    reason?: string;
    fieldPath?: string;
    optionalOldSelf?: boolean;
  };
  export type CustomResourceSubresources = {
    status?: apiextensions.CustomResourceSubresourceStatus;
    scale?: apiextensions.CustomResourceSubresourceScale;
  };
  export type CustomResourceSubresourceStatus = {
  };
  export type CustomResourceSubresourceScale = {
    specReplicasPath: string;
    statusReplicasPath: string;
    labelSelectorPath?: string;
  };
  export type CustomResourceColumnDefinition = {
    name: string;
    type: string;
    format?: string;
    description?: string;
    priority?: number;
    jsonPath: string;
  };
  export type SelectableField = {
    jsonPath: string;
  };
  export type CustomResourceConversion = {
    strategy: string;
    webhook?: apiextensions.WebhookConversion;
  };
  export type WebhookConversion = {
    clientConfig?: apiextensions.WebhookClientConfig;
    conversionReviewVersions: string[] | null;
  };
  export type WebhookClientConfig = {
    url?: string;
    service?: apiextensions.ServiceReference;
    caBundle?: string;
  };
  export type ServiceReference = {
    namespace: string;
    name: string;
    path?: string;
    port?: number;
  };
  export type CustomResourceDefinitionStatus = {
    conditions: apiextensions.CustomResourceDefinitionCondition[] | null;
    acceptedNames: apiextensions.CustomResourceDefinitionNames;
    storedVersions: string[] | null;
  };
  export type CustomResourceDefinitionCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
}

export declare namespace apiregistration {
  export type APIService = meta.TypeMeta & {
    metadata: meta.ObjectMeta;
    spec: apiregistration.APIServiceSpec;
    status: apiregistration.APIServiceStatus;
  };
  export type APIServiceSpec = {
    service?: apiregistration.ServiceReference;
    group?: string;
    version?: string;
    insecureSkipTLSVerify?: boolean;
    caBundle?: string;
    groupPriorityMinimum: number;
    versionPriority: number;
  };
  export type ServiceReference = {
    namespace?: string;
    name?: string;
    port?: number;
  };
  export type APIServiceStatus = {
    conditions?: apiregistration.APIServiceCondition[];
  };
  export type APIServiceCondition = {
    type: string;
    status: string;
    lastTransitionTime: string | null;
    reason?: string;
    message?: string;
  };
}
