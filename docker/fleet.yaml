# Keeps two Skerry servers ready on Agones. docs/hosts/fleets.md says how to allocate one and read its invite.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: skerry
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: default
          portPolicy: Dynamic
          containerPort: 7440
          protocol: UDP
      # The server reports every 2 s.
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          # A Service named skerry would otherwise set SKERRY_PORT to a URL.
          enableServiceLinks: false
          # A stop waits up to 30 s for a slow disk.
          terminationGracePeriodSeconds: 40
          containers:
            - name: skerry
              # Change this to where you have pushed the image.
              image: skerry-server
              imagePullPolicy: IfNotPresent
              env:
                - name: SKERRY_LOG_FORMAT
                  value: json
                - name: SKERRY_METRICS
                  value: ":9440"
              # No CPU limit: being throttled would stall ticks.
              resources:
                requests:
                  cpu: 100m
                  memory: 64Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                runAsUser: 10001
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: state
                  mountPath: /state
          volumes:
            - name: state
              emptyDir: {}
