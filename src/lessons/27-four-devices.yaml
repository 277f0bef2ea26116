version: 1
title: Four devices, one serial number
description: Each proxy reads its own device, yet all four report the same serial.
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-1 }, data: { serial: SN-1001 } }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-2 }, data: { serial: SN-2002 } }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-3 }, data: { serial: SN-3003 } }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-4 }, data: { serial: SN-4004 } }
clients:
  control:
    - get: configmap/device-1
      as: first
    - share: { placeholder: '${{ first }}' }
  proxy:
    copies: 4
    steps:
      - await: has(shared.placeholder)
      - let: { held: '${{ shared.placeholder }}' } # The writer is set up with this.
      - get: configmap/device-${{ index }}
        as: device
      - create: configmaps
        body:
          metadata:
            name: report-${{ index }}
          data:
            serial: ${{ held.data.serial }}
checks:
  - name: Every report matches its own device
    finally: "['1', '2', '3', '4'].all(n, object('configmap/report-' + n).data.serial == object('configmap/device-' + n).data.serial)"
lesson:
  topic: Caches, watches and lifetimes
  intro: |
    A control proxy reads the first device, and starts four sub-proxies with that read as a **placeholder**.

    Each sub-proxy sets up its writer, reads its own device, and has the writer report a serial number.
  predict:
    question: All four reads return the right device. How many different serials are reported?
    choices:
      - Four.
      - One.
      - It depends on the order.
    answer: 2
  runs:
    - title: Four good reads, unused
      explain: |
        Each fresh read goes into `device`, but the writer still holds `held`, the placeholder. A read is a copy: reading again does not update copies that were handed out before.

        The server cannot help. Each report is a new, valid object.
      claims:
        - name: Each proxy has read its own device.
          finally: "['1', '2', '3', '4'].all(n, clients['proxy-' + n].device.metadata.name == 'device-' + n)"
        - name: All four reports say SN-1001.
          finally: "['1', '2', '3', '4'].all(n, object('configmap/report-' + n).data.serial == 'SN-1001')"
        - name: It looks like a race, but it fails in every order.
          failing: all
  challenge:
    fix: |
      Make every report match its own device.
    edit: [proxy]
    may: { change: [configmap/report-1, configmap/report-2, configmap/report-3, configmap/report-4] }
    checks:
      - name: Every report matches its own device
        finally: "['1', '2', '3', '4'].all(n, object('configmap/report-' + n).data.serial == object('configmap/device-' + n).data.serial)"
      - name: The devices keep their serials
        finally: "['1', '2', '3', '4'].all(n, object('configmap/device-' + n).data.serial == 'SN-' + n + '00' + n)"
    trials:
      - name: The devices have other serials.
        given:
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-1 }, data: { serial: north } }
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-2 }, data: { serial: east } }
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-3 }, data: { serial: south } }
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: device-4 }, data: { serial: west } }
        checks:
          - name: Every report matches its own device
            finally: "['1', '2', '3', '4'].map(n, object('configmap/report-' + n).data.serial) == ['north', 'east', 'south', 'west']"
    hints:
      - Which variable does the report take its serial from, and which one holds the fresh read?
      - Report `device.data.serial`. The placeholder is then not needed at all.
    solution:
      clients:
        proxy:
          copies: 4
          steps:
            - await: has(shared.placeholder)
            - get: configmap/device-${{ index }}
              as: device
            - create: configmaps
              body:
                metadata:
                  name: report-${{ index }}
                data:
                  serial: ${{ device.data.serial }}
      explain: |
        Each writer is given its own fresh read, and is set up only after that read.
