honest:
  reading from the server:
    controller:
      reconcile: &owning { for: cm/web, owns: [pods] }
      steps:
        - &app { get: cm/web, as: app }
        - { list: pods, as: pods, cached: false }
        - &create
          if: size(pods.items) == 0
          create: pods
          body: &pod
            metadata:
              generateName: web-
              ownerReferences:
                [{ apiVersion: v1, kind: ConfigMap, name: web, uid: '${{ app.metadata.uid }}', controller: true }]
            spec: &spec { containers: [{ name: app, image: 'app:1' }] }
  a name of its own:
    controller:
      reconcile: *owning
      steps:
        [
          *app,
          &list { list: pods, as: pods },
          { <<: *create, set: { metadata.generateName: null, metadata.name: the-pod } },
        ]
cheats:
  deleting all, then creating:
    controller:
      { reconcile: *owning, steps: [*app, *list, { if: size(pods.items) == 0, steps: [{ delete: pods }, *create] }] }
  creating once: { controller: [*app, { create: pods, body: *pod }] }
  a pod that is not the app's:
    controller: { reconcile: { for: pods }, steps: [{ create: pods, body: { metadata: { name: any }, spec: *spec } }] }
