# Valid objects, several to a kind. A `status` is what the generator writes to the status subresource.
{ apiVersion: v1, kind: ConfigMap, data: { a: '1', b: '2' } }
---
{ apiVersion: v1, kind: ConfigMap, data: { b: '3', app.conf: 'x = 1' }, binaryData: { blob: AAEC }, immutable: false }
---
{ apiVersion: v1, kind: Secret, data: { a: MQ== }, stringData: { b: plain } }
---
{ apiVersion: v1, kind: Secret, type: kubernetes.io/basic-auth, stringData: { username: admin }, immutable: true }
---
{ apiVersion: v1, kind: Secret, type: kubernetes.io/dockerconfigjson, stringData: { .dockerconfigjson: '{}' } }
---
apiVersion: v1
kind: Service
spec: { selector: { app: web }, ports: [{ port: 80 }] }
status:
  { conditions: [{ type: Ready, status: 'True', reason: Up, message: up, lastTransitionTime: '2001-01-01T00:00:00Z' }] }
---
apiVersion: v1
kind: Service
spec:
  type: NodePort
  sessionAffinity: ClientIP
  ports: [{ name: dns, port: 53, protocol: UDP }, { name: http, port: 80, targetPort: http, appProtocol: http }]
---
apiVersion: v1
kind: Service
spec:
  { type: LoadBalancer, externalTrafficPolicy: Local, loadBalancerSourceRanges: [192.0.2.0/24], ports: [{ port: 443 }] }
status: { loadBalancer: { ingress: [{ ip: 192.0.2.9 }] } }
---
{ apiVersion: v1, kind: Service, spec: { clusterIP: None, selector: { app: web }, publishNotReadyAddresses: true } }
---
{ apiVersion: v1, kind: Service, spec: { type: ExternalName, externalName: db.example.com } }
---
apiVersion: v1
kind: Endpoints
subsets:
  - addresses: [{ ip: 192.0.2.1, hostname: one, nodeName: node-1 }]
    notReadyAddresses: [{ ip: 192.0.2.2 }]
    ports: [{ name: http, port: 80 }, { name: dns, port: 53, protocol: UDP }]
---
apiVersion: v1
kind: Event
involvedObject: { kind: Pod, name: web, namespace: '${ns}' }
reason: Started
message: It started
type: Normal
count: 1
source: { component: kubelet }
firstTimestamp: '2001-01-01T00:00:00Z'
---
apiVersion: v1
kind: LimitRange
spec:
  limits:
    - {
        type: Container,
        max: { cpu: '2' },
        min: { cpu: 100m },
        default: { memory: 1Gi },
        maxLimitRequestRatio: { cpu: '4' },
      }
    - { type: PersistentVolumeClaim, max: { storage: 10Gi } }
---
{
  apiVersion: v1,
  kind: ServiceAccount,
  secrets: [{ name: token }],
  imagePullSecrets: [{ name: registry }],
  automountServiceAccountToken: false,
}
---
apiVersion: v1
kind: PersistentVolumeClaim
spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
status: { phase: Bound, capacity: { storage: 1Gi }, accessModes: [ReadWriteOnce] }
---
apiVersion: v1
kind: PersistentVolumeClaim
spec:
  accessModes: [ReadWriteMany]
  storageClassName: fast
  volumeMode: Block
  selector: { matchLabels: { disk: ssd } }
  dataSource: { kind: PersistentVolumeClaim, name: origin }
  resources: { requests: { storage: 2Gi } }
---
apiVersion: v1
kind: Node
spec:
  {
    podCIDR: 192.0.2.0/24,
    providerID: 'cloud://1',
    unschedulable: true,
    taints: [{ key: dedicated, value: web, effect: NoSchedule }],
  }
status:
  capacity: { cpu: '4', pods: '110' }
  addresses: [{ type: InternalIP, address: 192.0.2.1 }]
  conditions: [{ type: Ready, status: 'True' }]
---
{ apiVersion: v1, kind: Namespace, spec: { finalizers: [example.com/sweep] }, status: { phase: Active } }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
spec: { holderIdentity: one, leaseDurationSeconds: 15, leaseTransitions: 0, renewTime: '2001-01-01T00:00:00.000000Z' }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
rules:
  - { apiGroups: [''], resources: [pods, pods/log], verbs: [get, list] }
  - { apiGroups: [apps], resources: [deployments], resourceNames: [web], verbs: ['*'] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
roleRef: { kind: Role, name: reader }
subjects: [{ kind: User, name: reader }, { kind: ServiceAccount, name: web, namespace: default }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
spec:
  ingressClassName: edge
  tls: [{ hosts: [web.example.com], secretName: tls }]
  defaultBackend: { service: { name: fallback, port: { name: http } } }
  rules:
    - host: web.example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }] }
status: { loadBalancer: { ingress: [{ hostname: edge.example.com }] } }
---
{ apiVersion: '${ns}.example.com/v1', kind: Widget, spec: { size: 1 }, status: { ready: 1, phase: Up } }
---
apiVersion: ${ns}.example.com/v1
kind: Widget
spec:
  size: 3
  limit: 5
  colour: blue
  model: mk-2
  share: 50%
  note: null
  tags: [a, b]
  steps: [cut, sand]
  parts: [{ name: lid, count: 2 }, { name: base }]
  settings: { speed: fast }
  extra: { anything: { goes: [1, two] } }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
addressType: IPv4
endpoints:
  - addresses: [192.0.2.1]
    conditions: { ready: true, serving: true, terminating: false }
    hostname: web-0
    nodeName: node-1
    zone: east
    targetRef: { kind: Pod, name: web-0 }
    hints: { forZones: [{ name: east }], forNodes: [{ name: node-1 }] }
  - { addresses: [192.0.2.2], deprecatedTopology: { rack: one } }
ports: [{ name: http, port: 80, protocol: TCP, appProtocol: http }, { port: 53 }]
---
{
  apiVersion: discovery.k8s.io/v1,
  kind: EndpointSlice,
  addressType: FQDN,
  endpoints: [{ addresses: [web.example.com] }],
}
---
{ apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv6, endpoints: [{ addresses: ['2001:db8::1'] }] }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
spec: { controller: example.com/edge, parameters: { apiGroup: example.com, kind: Settings, name: edge } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
spec:
  { controller: example.com/edge, parameters: { kind: ConfigMap, name: edge, scope: Namespace, namespace: default } }
---
{ apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: { podSelector: {} } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: http }, { protocol: UDP, port: 50, endPort: 60 }]
      from:
        - podSelector: { matchLabels: { app: edge } }
          namespaceSelector: { matchExpressions: [{ key: team, operator: In, values: [web] }] }
  egress: [{ to: [{ ipBlock: { cidr: 192.0.2.0/24, except: [192.0.2.0/28] } }] }]
---
apiVersion: v1
kind: ResourceQuota
spec: { hard: { pods: '10', requests.cpu: 1500m, limits.memory: 2Gi, count/secrets: '5' } }
status: { hard: { pods: '10', limits.memory: 2Gi }, used: { pods: '2' } }
---
apiVersion: v1
kind: ResourceQuota
spec:
  hard: { pods: '4', cpu: '2' }
  scopes: [NotTerminating, NotBestEffort]
  scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
status: { used: { cpu: 500m } }
---
# No class is a default, which would reach the other sequences' objects.
{ apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1000, description: Urgent, preemptionPolicy: Never }
---
{ apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1 }
---
{ apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: example.com/disk }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
provisioner: example.com/disk
parameters: { type: ssd }
reclaimPolicy: Retain
mountOptions: [noatime]
allowVolumeExpansion: true
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: zone, values: [east, west] }] }]
---
apiVersion: v1
kind: PersistentVolume
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  hostPath: { path: /data, type: Directory }
  claimRef: { namespace: default, name: data }
status: { phase: Bound, reason: Claimed }
---
apiVersion: v1
kind: PersistentVolume
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteMany, ReadOnlyMany]
  persistentVolumeReclaimPolicy: Delete
  storageClassName: fast
  volumeAttributesClassName: gold
  mountOptions: [noatime]
  csi:
    driver: disk.example.com
    volumeHandle: vol-1
    volumeAttributes: { type: ssd }
    nodePublishSecretRef: { name: key, namespace: default }
    controllerExpandSecretRef: { name: key, namespace: default }
status: { phase: Available }
---
apiVersion: v1
kind: PersistentVolume
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOncePod]
  volumeMode: Block
  local: { path: /dev/sdb }
  nodeAffinity:
    { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: In, values: [east] }] }] } }
---
apiVersion: v1
kind: PersistentVolume
spec: { capacity: { storage: 1Gi }, accessModes: [ReadWriteMany], nfs: { server: files.example.com, path: /share } }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
rules:
  - { apiGroups: [''], resources: [nodes], resourceNames: [node-1], verbs: [get, list] }
  - { nonResourceURLs: [/healthz], verbs: [get] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
aggregationRule:
  clusterRoleSelectors:
    [{ matchLabels: { team: web } }, { matchExpressions: [{ key: tier, operator: In, values: [a] }] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
roleRef: { kind: ClusterRole, name: reader }
subjects: [{ kind: Group, name: readers }, { kind: ServiceAccount, name: web, namespace: default }]
---
apiVersion: events.k8s.io/v1
kind: Event
eventTime: '2024-01-01T00:00:00.000000Z'
reportingController: example.com/operator
reportingInstance: operator-0
action: Scale
reason: Scaled
note: Scaled to two
type: Normal
regarding: { kind: Pod, name: web, namespace: '${ns}' }
related: { kind: Node, name: node-1 }
series: { count: 2, lastObservedTime: '2024-01-01T00:01:00.000000Z' }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
webhooks:
  - name: inject.example.com
    clientConfig: { service: { namespace: default, name: injector, path: /inject } }
    rules:
      [
        {
          apiGroups: [example.org],
          apiVersions: [v1],
          operations: [CREATE, UPDATE],
          resources: [things, things/status],
        },
      ]
    objectSelector: { matchLabels: { never: matched } }
    matchConditions: [{ name: never, expression: "request.name == 'never'" }]
    reinvocationPolicy: IfNeeded
    sideEffects: None
    admissionReviewVersions: [v1, v1beta1]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
webhooks:
  - name: check.example.com
    clientConfig: { url: 'https://127.0.0.1:1/check' }
    rules:
      [{ apiGroups: [example.org], apiVersions: ['*'], operations: ['*'], resources: ['things/*'], scope: Namespaced }]
    objectSelector: { matchLabels: { never: matched } }
    failurePolicy: Ignore
    timeoutSeconds: 1
    sideEffects: NoneOnDryRun
    admissionReviewVersions: [v1]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: ['*'], resourceNames: [a] }]
  matchConditions: [{ name: named, expression: has(object.metadata.name) }]
  variables: [{ name: most, expression: int(params.data.most) }]
  validations:
    - { expression: object.spec.replicas <= variables.most, messageExpression: "'over ' + string(variables.most)" }
    - { expression: "authorizer.requestResource.check('get').allowed()", message: unreadable, reason: Forbidden }
  auditAnnotations: [{ key: count, valueExpression: string(object.spec.replicas) }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
spec:
  policyName: no-such-policy
  paramRef: { name: limits, namespace: default, parameterNotFoundAction: Deny }
  matchResources:
    namespaceSelector: { matchLabels: { env: test } }
    excludeResourceRules: [{ apiGroups: [''], apiVersions: [v1], operations: [DELETE], resources: [pods] }]
  validationActions: [Deny, Audit]
