# A role exits while the tables are out of date, and is restarted, so it waits for this.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  backoffLimit: 20 # on a first install, the servers may be slow to come up
  ttlSecondsAfterFinished: 300 # a job can't be changed, so it has to go before the next upgrade
  template:
    spec:
      restartPolicy: OnFailure
      containers:
        - name: greyling
          args: [migrate]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
