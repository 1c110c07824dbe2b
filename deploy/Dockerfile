# From the repository's root:
#   docker build -f deploy/Dockerfile -t greyling .
#   docker build -f deploy/Dockerfile -t greyling-cuda --build-arg TORCH=cu130 .
# The CUDA build needs no other base image, as torch brings its own CUDA libraries.
FROM python:3.14-slim

# KubeRay's probes run wget.
RUN apt-get update \
    && apt-get install -y --no-install-recommends wget \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home greyling \
    && install -d -o greyling -m 700 /data

# Not into a virtual environment: KubeRay starts Ray from a login shell, which resets PATH.
ARG TORCH=cpu
RUN --mount=type=bind,target=/source,rw --mount=type=cache,target=/root/.cache \
    pip install uv \
    && uv pip install --system --compile-bytecode --link-mode copy --torch-backend "$TORCH" \
        -c /source/requirements.txt "/source[cluster]" \
    && pip uninstall -y uv

# With the default encoders inside, a replica starts without reaching the hub.
ENV HF_HOME=/opt/models
RUN python <<'PYTHON' && chmod -R a+rX /opt/models
from greyling.cli.settings import read_settings
from greyling.embedder.checkpoints import fetch

for model in read_settings().encoders():
    fetch(model)
PYTHON

ENV GREYLING_DATA=/data GREYLING_HOST=0.0.0.0 HF_HUB_OFFLINE=1 MPLCONFIGDIR=/tmp/matplotlib
USER 10001
WORKDIR /data
EXPOSE 8000 50051
ENTRYPOINT ["greyling"]
CMD ["serve"]
