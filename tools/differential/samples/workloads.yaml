# Valid objects, several to a kind. A `status` is what the generator writes to the status subresource.
apiVersion: v1
kind: Pod
spec: { POD_SPEC: null }
status: { phase: Running, podIP: 192.0.2.7, conditions: [{ type: Ready, status: 'True' }] }
---
apiVersion: apps/v1
kind: Deployment
spec:
  selector: { matchLabels: { app: web } }
  template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
status:
  {
    replicas: 2,
    readyReplicas: 1,
    observedGeneration: 1,
    conditions: [{ type: Available, status: 'True', reason: Up }],
  }
---
apiVersion: apps/v1
kind: Deployment
spec:
  replicas: 3
  minReadySeconds: 5
  revisionHistoryLimit: 2
  progressDeadlineSeconds: 60
  paused: true
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 1, maxUnavailable: 10% } }
  selector: { matchLabels: { app: web } }
  template:
    { metadata: { labels: { app: web, tier: front }, annotations: { restarted: never } }, spec: { POD_SPEC: null } }
status: { replicas: 3, updatedReplicas: 3, availableReplicas: 2, readyReplicas: 2 }
---
apiVersion: apps/v1
kind: Deployment
spec:
  replicas: 0
  strategy: { type: Recreate }
  selector: { matchExpressions: [{ key: app, operator: In, values: [web] }] }
  template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
---
apiVersion: apps/v1
kind: ReplicaSet
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
status: { replicas: 2, fullyLabeledReplicas: 2, readyReplicas: 1 }
---
apiVersion: apps/v1
kind: StatefulSet
spec:
  serviceName: web
  selector: { matchLabels: { app: web } }
  template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
status: { replicas: 1, currentReplicas: 1, currentRevision: web-1 }
---
apiVersion: apps/v1
kind: StatefulSet
spec:
  replicas: 3
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1 } }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete }
  selector: { matchLabels: { app: web } }
  template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
  volumeClaimTemplates:
    - { metadata: { name: store }, spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } }
---
apiVersion: apps/v1
kind: DaemonSet
spec:
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 2 } }
  selector: { matchLabels: { app: web } }
  template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
status: { desiredNumberScheduled: 2, currentNumberScheduled: 2, numberMisscheduled: 0, numberReady: 1 }
---
apiVersion: batch/v1
kind: Job
spec: { template: { spec: { POD_SPEC: null, restartPolicy: Never } } }
status: { active: 1, startTime: '2001-01-01T00:00:00Z' }
---
apiVersion: batch/v1
kind: Job
spec:
  completions: 4
  parallelism: 2
  completionMode: Indexed
  backoffLimit: 1
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  suspend: true
  template: { spec: { POD_SPEC: null, restartPolicy: OnFailure } }
---
apiVersion: batch/v1
kind: CronJob
spec:
  schedule: '*/5 * * * *'
  timeZone: Europe/Paris
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 30
  successfulJobsHistoryLimit: 1
  jobTemplate: { spec: { backoffLimit: 2, template: { spec: { POD_SPEC: null, restartPolicy: Never } } } }
status: { lastScheduleTime: '2001-01-01T00:00:00Z' }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }, maxReplicas: 5 }
status: { currentReplicas: 1, desiredReplicas: 2 }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: 1k } } }
  behavior: { scaleDown: { stabilizationWindowSeconds: 60, policies: [{ type: Pods, value: 1, periodSeconds: 30 }] } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
spec: { minAvailable: 1, selector: { matchLabels: { app: web } } }
status: { currentHealthy: 2, desiredHealthy: 1, disruptionsAllowed: 1, expectedPods: 2 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: { matchExpressions: [{ key: app, operator: Exists }] }
---
apiVersion: v1
kind: ReplicationController
spec:
  template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
status: { replicas: 1, readyReplicas: 1, observedGeneration: 1 }
---
apiVersion: v1
kind: ReplicationController
spec:
  replicas: 2
  minReadySeconds: 5
  selector: { app: web }
  template: { metadata: { labels: { app: web, tier: front } }, spec: { POD_SPEC: null } }
status: { replicas: 2, fullyLabeledReplicas: 2, conditions: [{ type: ReplicaFailure, status: 'False' }] }
---
apiVersion: v1
kind: PodTemplate
template: { metadata: { labels: { app: web } }, spec: { POD_SPEC: null } }
---
{ apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: { spec: { template: { image: 'web:1' } } } }
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 5
  targetCPUUtilizationPercentage: 60
status: { currentReplicas: 2, desiredReplicas: 3, currentCPUUtilizationPercentage: 70 }
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }, maxReplicas: 5 }
