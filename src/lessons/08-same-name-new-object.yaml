version: 1
title: Same name, new object
description: A name can be reused. Only the uid says which object you meant.
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: report }
    data: { state: expired }
clients:
  janitor:
    - get: configmap/report
      as: report
    - if: status == 200 && report.data.state == 'expired'
      delete: configmap/report
  reporter:
    - delete: configmap/report
    - create: configmaps
      body: { metadata: { name: report }, data: { state: fresh } }
checks:
  - name: The fresh report survives
    finally: exists('configmap/report') && object('configmap/report').data.state == 'fresh'
order: [janitor, reporter, reporter, janitor]
lesson:
  topic: PUT
  errors: ['Precondition failed: UID in precondition']
  intro: |
    A janitor deletes reports that have expired. It is careful: it reads each one first.

    Just after that read, a reporter replaces the expired report with a fresh one of the same name.
  predict:
    question: The janitor now sends its DELETE. What happens?
    choices:
      - 404, because the report that it read is gone.
      - 409, because the report has changed.
      - 200, and the fresh report is deleted.
    answer: 3
  runs:
    - title: Deleting by name
      explain: |
        A URL holds only a name. The server cannot know that the janitor meant the object that used to have it.
      claims:
        - name: The janitor gets 200.
          answers: { janitor: [200, 200] }
        - name: The fresh report is gone.
          finally: "!exists('configmap/report')"
    - title: A PUT carries the uid
      clients:
        janitor:
          - get: configmap/report
            as: report
          - if: status == 200 && report.data.state == 'expired'
            put: configmap/report
            from: report
            set: { data.state: archived, metadata.resourceVersion: null }
      explain: |
        Every object gets a `uid` that is never used again. A uid in the body of a PUT is a **precondition**.

        This PUT has no version, and is still refused: it is about an object that no longer exists.
      claims:
        - name: The janitor gets 409, for the uid.
          answers: { janitor: [200, '409 Precondition failed: UID'] }
        - name: The fresh report is untouched.
          finally: object('configmap/report').data.state == 'fresh'
        - name: It survives in every order.
          failing: none
  challenge:
    fix: |
      Make the janitor delete only the report that it read.
    edit: [janitor]
    may: { delete: configmap/report }
    trials:
      - name: The report is not replaced.
        clients: { reporter: null }
        checks:
          - name: The expired report is deleted
            finally: "!exists('configmap/report')"
      - name: The report has not expired.
        given:
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: report }, data: { state: fresh } }
        clients: { reporter: null }
    hints:
      - Reading again just before the DELETE only makes the gap shorter.
      - "A DELETE can have a body. Give it `body: { preconditions: { uid: '${{ report.metadata.uid }}' } }`."
    solution:
      clients:
        janitor:
          - get: configmap/report
            as: report
          - if: status == 200 && report.data.state == 'expired'
            delete: configmap/report
            body:
              preconditions:
                uid: ${{ report.metadata.uid }}
      explain: |
        The server checks the uid and deletes in one step. Add `resourceVersion` to the preconditions if the decision also depends on fields that may change.
