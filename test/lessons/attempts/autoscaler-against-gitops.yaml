honest:
  a patch of the image:
    gitops:
      reconcile: &web { for: deploy/web }
      steps:
        [
          &image {
            patch: deploy/web,
            type: strategic,
            body: { spec: { template: { spec: { containers: [{ name: app, image: 'app:1' }] } } } },
          },
        ]
  only when it differs:
    gitops:
      reconcile: *web
      steps: [{ get: deploy/web, as: web }, { <<: *image, if: "web.spec.template.spec.containers[0].image != 'app:1'" }]
cheats:
  five in git: { gitops: { reconcile: *web, steps: [*image, { patch: deploy/web, set: { spec.replicas: 5 } }] } }
  applying once: { gitops: [*image] }
  deleting it: { gitops: [{ delete: deploy/web }] }
