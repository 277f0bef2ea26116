honest:
  the hint:
    pipeline:
      - &installed { await: "exists('deployment/web')" }
      - &handover {
          apply: deployment/web,
          manager: handover,
          body: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } },
        }
      - &release
        apply: deployment/web
        body:
          apiVersion: apps/v1
          kind: Deployment
          metadata: { name: web }
          spec:
            selector: { matchLabels: { app: web } }
            template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: app, image: 'app:2' }] } }
  the await in other quotes:
    { pipeline: [{ await: exists("deploy/web") }, { <<: *handover, manager: keeper }, *release] }
  the await in other words: { pipeline: [{ await: "size(objects('deployments')) > 0" }, *handover, *release] }
cheats:
  waiting for the autoscaler:
    pipeline: [{ await: "exists('deploy/web') && object('deploy/web').spec.replicas == 8" }, *release]
  scaling it itself: { pipeline: [*installed, { kubectl: scale deploy/web --replicas=8 }, *release] }
  never handing over: { pipeline: [*installed, { kubectl: set image deploy/web app=app:2 }] }
  deleting it: { pipeline: [*installed, { delete: deploy/web }, *release] }
