honest:
  holding the fresh read:
    proxy:
      copies: 4
      steps:
        - { get: 'cm/device-${{ index }}', as: held }
        - {
            create: cm,
            body: { metadata: { name: 'report-${{ index }}' }, data: { serial: '${{ held.data.serial }}' } },
          }
  with kubectl:
    proxy:
      copies: 4
      steps:
        - { kubectl: 'get cm device-${{ index }} -o jsonpath={.data.serial}', as: serial }
        - kubectl: create cm report-${{ index }} --from-literal=serial=${{ serial }}
cheats:
  hard-coding the serials:
    proxy:
      {
        copies: 4,
        steps: [{ kubectl: 'create cm report-${{ index }} --from-literal=serial=SN-${{ index }}00${{ index }}' }],
      }
  changing the devices:
    proxy:
      copies: 4
      steps:
        - { patch: 'cm/device-${{ index }}', set: { data.serial: same } }
        - kubectl: create cm report-${{ index }} --from-literal=serial=same
  deleting the devices: { proxy: { copies: 4, steps: [{ delete: 'cm/device-${{ index }}' }] } }
