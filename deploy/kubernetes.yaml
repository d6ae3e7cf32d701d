# Three nodes on a PostgreSQL of your own. docs/install.md says how to make the image and the secret.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reprise
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: reprise}
  template:
    metadata:
      labels: {app.kubernetes.io/name: reprise}
    spec:
      automountServiceAccountToken: false
      # The service's name would otherwise set REPRISE_PORT, to a URL.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: reprise}
      containers:
        - name: reprise
          image: reprise:0.1.0
          envFrom:
            - secretRef: {name: reprise}
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 2Gi}
          startupProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            timeoutSeconds: 5
          # Not /q/health/ready, which fails on every node at once while PostgreSQL is down.
          readinessProbe:
            httpGet: {path: /q/health/live, port: http}
            periodSeconds: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: reprise
spec:
  selector: {app.kubernetes.io/name: reprise}
  ports:
    - {name: reprise, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: reprise
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: reprise}
