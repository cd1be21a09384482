"""Pin the newest browser wheels of the packages that explorer/site/wheels.txt names.

The kernel stays as it is: it goes with the runtime in downloads.py and with the extra `site`.
"""

import re
import subprocess
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.site.downloads import PINS, PIP_DOWNLOAD

if __name__ == "__main__":
    lines = PINS.read_text("utf-8").splitlines()
    remarks = [line for line in lines if line.startswith("#")]
    pins = [line.split()[0] for line in lines if line and not line.startswith("#")]
    wanted = [pin if pin.startswith("jupyterlite") else pin.partition("==")[0] for pin in pins]
    with TemporaryDirectory() as folder:
        subprocess.run([*PIP_DOWNLOAD, "--dest", folder, *wanted], check=True)
        fresh = [
            "{}=={} --hash=sha256:".format(*re.split("-", wheel.name)[:2])
            + sha256(wheel.read_bytes()).hexdigest()
            for wheel in sorted(Path(folder).iterdir())
        ]
    PINS.write_text("\n".join([*remarks, *fresh, ""]), "utf-8")
