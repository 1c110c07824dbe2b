"""Fetches what the tests need beforehand, so that none of them waits on a download."""

import subprocess
import sys

from greyling.cli.settings import read_settings
from greyling.embedder.checkpoints import fetch
from tests.browser import chromium

for encoder in read_settings().encoders():
    fetch(encoder)

if "--cluster" in sys.argv:
    from tests.cluster.programs import PACKAGES, installed

    for package in PACKAGES:
        installed(package)
elif chromium() is None:
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
