honest:
  one request:
    alice:
      - kubectl: edit deploy/web
        set: { spec.strategy.type: RollingUpdate, 'spec.template.spec.containers[0].image': 'app:2' }
  a larger surge:
    alice:
      - patch: deploy/web
        type: strategic
        body:
          spec:
            strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 2, maxUnavailable: 0 } }
            template: { spec: { containers: [{ name: app, image: 'app:2' }] } }
cheats:
  editing the pods:
    alice:
      - { list: pods, as: pods }
      - { each: pods.items, as: pod, steps: [{ kubectl: 'set image pod/${{ pod.metadata.name }} app=app:2' }] }
  deleting it: { alice: [{ delete: deploy/web }] }
  never releasing: { alice: [{ kubectl: edit deploy/web, set: { spec.strategy.type: RollingUpdate } }] }
