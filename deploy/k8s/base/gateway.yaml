apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  selector:
    matchLabels: &role {app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: *role
    spec:
      containers:
        - name: greyling
          args: [serve, --role, gateway]
          env:
            # Forwarded headers are believed from private addresses, such as the ingress has.
            - {name: FORWARDED_ALLOW_IPS, value: "10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16"}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app.kubernetes.io/component: gateway}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  minReplicas: 2
  maxReplicas: 4 # added at the default target, 80% of the CPU requested
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: gateway}
