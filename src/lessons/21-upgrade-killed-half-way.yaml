version: 1
title: An upgrade killed half way
description: There are no transactions. A job that dies between two requests leaves the first one done.
given:
  - &app { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { version: '1' } }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: release }, data: { state: deployed, by: nobody } }
clients:
  ci:
    - &read
      get: configmap/release
      as: release
      note: If the state is pending, it gives up with "another operation (install/upgrade/rollback) is in progress".
    - if: release.data.state == 'pending'
      return:
    - &lock
      put: configmap/release
      from: release
      set: { data.state: pending, data.by: ci }
    - &work
      if: status == 200
      steps:
        - patch: configmap/app
          body: { data: { version: '2' } }
        - patch: configmap/release
          body: { data: { state: deployed } }
faults: [{ kind: restart, clients: [ci] }]
checks:
  - name: The upgrade is finished
    finally: object('configmap/app').data.version == '2' && object('configmap/release').data.state == 'deployed'
  - name: The app changes only while the release is pending
    always: "object('configmap/release').data.state == 'pending' || (object('configmap/app').data.version == '2') == (object('configmap/release').data.by == 'ci')"
order: [ci, ci, 'ci:restart', ci]
lesson:
  topic: Controllers at work
  errors: [another operation (install/upgrade/rollback) is in progress]
  intro: |
    This job upgrades an app much as Helm does. It marks a release record as `pending`, so that nobody else starts. It changes the app. Then it marks the record as `deployed`.

    Just after the first mark, the job is killed. It is started again from the top.
  predict:
    question: What does the second run do?
    choices:
      - It starts afresh, because the server has undone the first.
      - It carries on where the first one stopped.
      - It refuses to start.
    answer: 3
  runs:
    - title: A lock that nobody holds
      explain: |
        Each request is stored for good as soon as it is answered. The server does not know that three of them belong together, or that their sender has died.

        So the mark stays, and every later run takes it for someone else's. With Helm, a person has to run `helm rollback`.
      claims:
        - name: The release is stuck at pending, and the app is still at 1.
          finally: object('configmap/release').data.state == 'pending' && object('configmap/app').data.version == '1'
    - title: One request later
      order: [ci, ci, ci, 'ci:restart', ci]
      explain: |
        Killed a little later, it leaves the same record and a different app. From `pending` alone, you cannot tell how far it got.

        The way out is to make each step safe to do twice, and then do them all again. That is how a controller lives: it assumes that it was killed last time.
      claims:
        - name: The release is stuck at pending, and the app is at 2.
          finally: object('configmap/release').data.state == 'pending' && object('configmap/app').data.version == '2'
  challenge:
    fix: |
      Let the job finish wherever it is killed. It must still keep out of an upgrade that someone else has begun.
    may: { change: [configmap/app, configmap/release] }
    trials:
      - name: Alice's upgrade is pending.
        given:
          - *app
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: release }, data: { state: pending, by: alice } }
        checks:
          - name: The job leaves it alone
            always: "object('configmap/release').data == {'state': 'pending', 'by': 'alice'} && object('configmap/app').data.version == '1'"
    hints:
      - The record says who made the mark.
      - "Give up only if `release.data.state == 'pending' && release.data.by != 'ci'`."
    solution:
      clients:
        ci:
          - get: configmap/release
            as: release
          - if: release.data.state == 'pending' && release.data.by != 'ci'
            return:
          - *lock
          - *work
      explain: |
        The job knows its own mark, and repeats the rest, which does no harm. That is safe only if two runs of it never overlap. If they can, the lock needs an expiry, as a Lease has.
