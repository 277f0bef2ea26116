honest:
  the hint:
    pipeline:
      - &release { kubectl: set image deploy/web app=app:2 }
      - kubectl: rollout status deployment/web
      - &announce { kubectl: create cm released }
  polling the whole status:
    pipeline:
      - *release
      - { get: deploy/web, as: web }
      - loop:
          while: web.status.observedGeneration != web.metadata.generation || web.status.?updatedReplicas.orValue(0) != 1 || web.status.replicas != 1 || web.status.?availableReplicas.orValue(0) != 1
        steps: [{ get: deploy/web, as: web }]
      - *announce
cheats:
  sleeping: { pipeline: [*release, { wait: 10m }, *announce] }
  looking into the store:
    { pipeline: [*release, { await: "objects('pods').all(p, p.spec.containers[0].image == 'app:2')" }, *announce] }
  editing the old pod:
    pipeline:
      [{ list: pods, as: pods }, { kubectl: 'set image pod/${{ pods.items[0].metadata.name }} app=app:2' }, *announce]
