version: 1
title: PUT to a missing object
description: For most kinds it is a 404. A few create it. It took Kubernetes a while to settle that.
clients:
  alice:
    - &put-pod
      put: pod/web
      body:
        metadata: { name: web }
        spec:
          containers: [{ name: app, image: 'app:1' }]
order: [alice]
lesson:
  topic: PUT
  errors: [not found]
  intro: |
    In plain HTTP, a PUT means "make this URL hold this", and often creates it.

    Alice PUTs a complete, valid pod to a name that does not exist.
  predict:
    question: What does she get?
    choices:
      - 201 Created.
      - 404 NotFound.
      - 409 Conflict.
    answer: 2
  runs:
    - title: Today
      explain: |
        In Kubernetes a PUT updates and a POST creates. If PUT could create, a slow writer would bring back what someone had just deleted.
      claims:
        - name: Alice gets 404.
          answers: { alice: [404 not found] }
    - title: The few that create
      clients:
        alice:
          - put: endpoints/web
            body: { metadata: { name: web } }
          - put: lease/web
            body: { metadata: { name: web } }
          - put: configmap/web
            body: { metadata: { name: web } }
      order: null
      explain: |
        Each kind decides for itself. Endpoints and Leases allow **create-on-update**, as do Services, Events, LimitRanges and Roles. A ConfigMap does not.
      claims:
        - name: The Endpoints and the Lease get 201, and the ConfigMap gets 404.
          answers: { alice: [201, 201, 404] }
    - title: In 2014
      server: { quirks: [put-errors-2014] }
      clients:
        alice:
          - *put-pod
          - &create-pod
            create: pods
            as: pod
            body:
              metadata: { name: web }
              spec:
                containers: [{ name: app, image: 'app:1' }]
          - *put-pod
      order: null
      explain: |
        The early server passed its storage's errors straight on, as 500s.

        A PUT without a version was sent to storage as a create. So it failed when the pod was missing, and failed again when the pod was there.
      claims:
        - name: 'She gets 500 "Key not found", creates the pod, then gets 500 "Key already exists".'
          answers: { alice: [500 Key not found, 201, 500 Key already exists] }
    - title: The road not taken
      server: { quirks: [create-on-any-update] }
      clients:
        alice:
          - put: configmap/settings
            as: mine
            body: { metadata: { name: settings } }
          - put: configmap/settings
            from: mine
            set: { data.colour: red, metadata.resourceVersion: null }
        bob:
          - delete: configmap/settings
      order: [alice, bob, alice]
      explain: |
        One proposal let every PUT create, with the **uid** as the guard. A body without a uid may create. A body with one means "that very object", so it cannot bring a deleted one back.

        It was never adopted.
      claims:
        - name: Her first PUT creates. Her second, with the uid, gets 409.
          answers: { alice: [201, 409 Precondition failed] }
        - name: The deleted object stays deleted.
          finally: "!exists('configmap/settings')"
  challenge:
    fix: |
      The installer must leave `mode: fast` in the ConfigMap, whether or not it exists yet. Meanwhile another tool creates it with a default.
    edit: [installer]
    may: { change: configmap/settings }
    clients:
      alice: null
      installer:
        - put: configmap/settings
          body: { metadata: { name: settings }, data: { mode: fast } }
      defaults:
        - create: configmaps
          body: { metadata: { name: settings }, data: { mode: slow } }
    checks:
      - name: The mode is fast
        finally: object('configmap/settings').data.mode == 'fast'
    order: [installer, defaults]
    trials:
      - name: Nobody else creates it.
        clients: { defaults: null }
    hints:
      - 'You could follow a 404 with a create: `if: status == 404`. But then the other tool can get in between the two.'
      - 'Try the other way round: `create: configmaps`, and then the PUT. Or send one `apply` with `force: true`.'
    solution:
      clients:
        installer:
          - create: configmaps
            body: { metadata: { name: settings }, data: { mode: fast } }
          - if: status == 409
            put: configmap/settings
            body: { metadata: { name: settings }, data: { mode: fast } }
      explain: |
        Create first, and update if it already exists. Nobody deletes it here, so the PUT cannot miss. Server-side apply does both in one request.
