# explore exits 0: the first list of an owned kind queues the owners, gone or not.
version: 1
given:
  - {
      apiVersion: v1,
      kind: Secret,
      metadata:
        { name: web, ownerReferences: [{ apiVersion: v1, kind: ConfigMap, name: web, uid: gone, controller: true }] },
    }
clients:
  controller:
    reconcile: { for: configmaps, owns: [secrets] }
    steps:
      - get: configmap/${{ request.name }}
      - { delete: 'secret/${{ request.name }}', if: status == 404 }
checks: [{ name: Leftover is removed, finally: "!exists('secret/web')" }]
