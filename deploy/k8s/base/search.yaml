apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  selector:
    matchLabels: &role {app.kubernetes.io/component: search}
  template:
    metadata:
      labels: *role
    spec:
      containers:
        - name: greyling
          args: [serve, --role, search]
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: search
spec:
  clusterIP: None # callers see each replica, and spread their calls
  selector: {app.kubernetes.io/component: search}
  ports:
    - {name: grpc, port: 50051}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: search
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: search}
  minReplicas: 2
  maxReplicas: 4 # added at the default target, 80% of the CPU requested
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: search
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: search}
