apiVersion: apps/v1
kind: Deployment
metadata:
  name: ner
spec:
  selector:
    matchLabels: &role {app.kubernetes.io/component: ner}
  template:
    metadata:
      labels: *role
    spec:
      containers:
        - name: greyling
          args: [serve, --role, ner]
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 6Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: ner
spec:
  clusterIP: None # callers see each replica, and spread their calls
  selector: {app.kubernetes.io/component: ner}
  ports:
    - {name: grpc, port: 50051}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ner
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ner}
  minReplicas: 2
  maxReplicas: 4 # added at the default target, 80% of the CPU requested
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ner
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: ner}
