"""Makes and checks electronic signatures. Services call it through `jobs`, in a worker."""

import logging
import warnings

# pyHanko logs each finding, with the signer's name and a traceback. Here they are results.
for _library in ("pyhanko", "pyhanko_certvalidator"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)
# It imports DSA, for which cryptography would warn whoever signs with any other key.
warnings.filterwarnings("ignore", "DSA is deprecated", module="pyhanko")
